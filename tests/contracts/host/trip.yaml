version: "1.2"
fields:
  - {id: stay, type: period, label: Stay, validation: {required: true}}
  - id: guests
    type: group
    label: Guests
    multiple: true
    maxItems: 4
    fields:
      - {id: age, type: number, label: Age, validation: {required: true, min: 0}}
      - {id: licence, type: text, label: Driving licence, showIf: {field: age, gte: 18}}
  - {id: terms, type: boolean, label: I agree, validation: {mustBeTrue: true}}
