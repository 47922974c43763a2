# A host's own types, which the page has never heard of.
name: acme
version: 1.0.0
extends: formloom
fieldTypes:
  rating:
    guide: Stars from 1 to `max`.
    properties:
      max: {type: integer, minimum: 2, maximum: 10}
    required: [max]
    answer: {type: integer, minimum: 1, maximum: {from: max}}
  size:
    guide: A shoe size.
    answer: {type: number, enum: [38, 38.5, 39]}
  tags:
    guide: Short words.
    answer: {type: array, items: {type: string, maxLength: 8}, maxItems: 3}
  days:
    guide: Some days.
    answer: {type: array, items: {type: string, enum: [sat, sun]}}
  contact:
    guide: Someone to reach.
    answer:
      type: object
      properties: {email: {type: string, format: email}, age: {type: integer}, member: {type: boolean}}
      required: [email]
  notice:
    guide: Something to read.
    answer: none
