# A host's spec that uses all of the spec language.
name: acme
version: 1.0.0
extends: formloom
features:
  captions: {guide: Name the ends of a rating with `captions`.}
fieldTypes:
  rating:
    guide: Stars from 1 to `max`.
    properties:
      max: {type: integer, minimum: 2, maximum: 10}
      captions: {type: array, items: {type: string}, feature: captions}
    required: [max]
    answer: {type: integer, minimum: 1, maximum: {from: max}}
    examples:
      - {id: service, type: rating, label: How was it?, max: 5}
  tags:
    guide: Short words.
    properties:
      most: {type: integer, minimum: 1, maximum: 6}
      longest: {type: integer, minimum: 2, maximum: 40}
      defaultValue: {type: array, items: {type: string}, rules: [validAnswer]}
    answer:
      type: array
      maxItems: {from: most, default: 4}
      items: {type: string, minLength: 2, maxLength: {from: longest}}
  contact:
    guide: How to reach someone.
    properties:
      country: {type: string, pattern: "^[A-Z]{2}$"}
      note: {type: string, minLength: 3, maxLength: 12}
      tone: {enum: [formal, casual]}
      outline: {ref: Outline}
      by:
        anyOf:
          - {properties: {kind: {const: post}, at: {type: string}}, required: [kind]}
          - {properties: {kind: {const: phone}, at: {type: integer}}, required: [kind, at]}
    answer:
      type: object
      properties:
        email: {type: string, format: email}
        site: {type: string, format: uri}
        age: {type: integer, minimum: 18}
        photos: {type: file, accept: image/*, multiple: true, maxItems: 2}
      required: [email]
  sizes:
    guide: Two or more of `sizes`.
    properties:
      sizes: {type: array, items: {ref: Size}, minItems: 2, maxItems: 4, rules: [{uniqueBy: inches}]}
    required: [sizes]
    answer: {type: number, enum: {from: sizes.inches}, multiple: true, minItems: 2}
shapes:
  Size:
    properties:
      inches: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 99}
    required: [inches]
  Outline:
    anyOf:
      - {type: object, name: Branch, properties: {parts: {type: array, items: {ref: Outline}, minItems: 1}}, required: [parts]}
      - {type: string}
