version: "1.2"
fields:
  - {id: service, type: rating, label: How was your visit?, max: 5, validation: {required: true}}
  - {id: reason, type: text, label: What went wrong?, showIf: {field: service, atMost: 2}}
