# Reserved words of the target languages, text that would terminate their string literals, and every kind of shape and answer.
name: awkward
version: 0.0.1
extends: formloom
tool:
  description: &special "\"\"\" ''' ` ${x} {{ 7*7 }} {% raw %} */ </script> --> | \\N \\u \u2028 é\nimport os \\"
guide:
  special: *special
features:
  extra-parts: {guide: *special}
form:
  description: *special
  properties:
    fields: {minItems: 1}
    json: {type: string, description: *special}
fieldTypes:
  date-range:
    guide: *special
    description: *special
    properties:
      in: {type: string, description: *special}
      not: {type: boolean}
      date: {type: string, maxLength: 10}
      schema: {type: integer, minimum: 0}
      str: {type: string}
      list: {type: array, items: {type: integer}, maxItems: 3}
      int: {type: number, exclusiveMaximum: 10}
      class: {enum: [no, on, *special]}
      copy: {enum: [0, 1]}
      model_config: {const: false}
      model_fields: {type: string, nonBlank: true, maxLength: 20}
      data-test: {type: string, pattern: '^\d{2}\w$'}
      data_test: {type: boolean}
      None: {anyOf: [{type: integer}, {type: boolean}]}
      description: {description: *special}
      parts:
        feature: extra-parts
        type: array
        items:
          properties: {type: {type: string}, enum: {type: string}, pattern: {type: string, rules: [regex]}}
          required: [type]
        rules: [{uniqueBy: type}]
      tree: {ref: Tree}
      price:
        anyOf:
          - {properties: {unit: {const: night}, amount: {type: integer}}, required: [unit]}
          - {properties: {unit: {const: stay}, amount: {type: number}}, required: [unit]}
    answer:
      type: object
      properties:
        from: {type: string, format: date}
        to: {type: string, format: date}
        guests: {type: array, items: {type: string, format: email}, maxItems: {from: schema, default: 2}}
      required: [from]
    examples:
      - {id: stay, type: date-range, label: *special, class: no}
shapes:
  Tree:
    properties: {name: {type: string}, children: {type: array, items: {ref: Tree}}}
