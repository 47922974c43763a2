name: acme
version: 1.0.0
extends: rich
form:
  rules:
    - code: too-many-uploads
      expression: size(self.fields.filter(f, f.type == "file")) <= 1
      message: Ask for at most one upload.
operators:
  longerThan: {answer: string, operand: {type: integer}, expression: size(self) > operand, guide: more characters than}
fieldTypes:
  period:
    guide: A first and a last day.
    answer:
      type: object
      properties:
        start: {type: string, format: date, label: First day}
        end: {type: string, format: date, label: Last day}
      required: [start, end]
      rules:
        - {code: date-order, expression: self.end >= self.start, message: The last day is before the first.}
