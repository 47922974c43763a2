name: acme
version: 1.0.0
extends: formloom

features:
  captions: {guide: Name the ends of a rating with `captions`.}

form:
  rules:
    - code: too-many-ratings
      expression: size(self.fields.filter(f, f.type == "rating")) <= 2
      message: Ask for fewer ratings.
      guide: Ask for few ratings.

operators:
  atMost: {answer: number, operand: {type: integer}, expression: self <= operand, guide: no more than}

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
