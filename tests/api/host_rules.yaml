# A host's spec with a rule or an operator at each location that can have one.
name: acme
version: 1.0.0
extends: rich
features:
  budgets: {guide: An amount is checked against a number field with the id `budget`.}
form:
  rules:
    - code: too-many-uploads
      expression: size(flattenFields(self.fields).filter(f, f.type == "file")) <= 1
      message: Ask for at most one upload.
    - code: long-choice
      each: flattenFields(self.fields).filter(f, f.type in ["radio", "select"])
      expression: size(item.options) <= 3
      message: "{quote(item.id)} has {size(item.options)} options. Give at most 3."
field:
  properties:
    id:
      rules:
        - {code: id-style, expression: 'self.matches("^[a-z_]{1,8}$")', message: "Shorten {quote(self)}."}
operators:
  longerThan: {answer: string, operand: {type: integer}, expression: size(self) > operand, guide: more characters than}
  between:
    answer: number
    operand: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
    expression: self >= operand[0] && self <= operand[1]
fieldTypes:
  select:
    answer:
      rules:
        - {code: exclusive, expression: '!("none" in entries) || size(entries) == 1', message: Choose "none" alone.}
  party:
    like: group
    answer:
      rules:
        - code: no-adult
          expression: entries.exists(entry, has(entry.age) && entry.age >= 18)
          message: Add an adult.
        - code: shares
          let: {shares: "entries.filter(e, has(e.share) && isNumber(e.share)).map(e, e.share)"}
          expression: size(shares) == 0 || sum(shares) == 0.3
          message: The total is {sum(shares)}.
        - {code: no-guardian, when: has(self.age) && self.age < 12, expression: has(self.guardian), message: Name one., path: '["guardian"]'}
  money:
    properties:
      currencies: {type: array, items: {type: string}, minItems: 1}
      limit: {type: number}
    required: [currencies]
    rules:
      - {code: repeated-currency, expression: "!hasDuplicates(self.currencies)", message: List each currency once.}
    answer:
      type: object
      properties:
        amount: {type: number, minimum: 0, step: 0.01, label: Amount}
        currency: {type: string, enum: {from: currencies}, label: Currency}
      required: [amount, currency]
      rules:
        - {code: no-decimals, when: self.currency == "JPY", expression: isInteger(self.amount), message: Enter whole yen., path: [amount]}
        - {code: limit, expression: "!has(field.limit) || self.amount <= field.limit", message: "At most {field.limit} {self.currency}."}
        - code: over-budget
          feature: budgets
          when: has(answers.budget)
          expression: self.amount <= answers.budget
          message: The budget is {answers.budget}.
  address:
    answer:
      type: object
      properties:
        country: {type: string, enum: [US, DE]}
        state: {type: string}
        zip:
          type: string
          rules:
            - {code: zip, when: parent.country == "US", expression: 'self.matches(r"^\d{5}$")', message: Enter five digits.}
      required: [country, zip]
      rules:
        - {code: state, when: self.country == "US", expression: has(self.state), message: Enter the state., path: [state]}
