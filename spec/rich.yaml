# yaml-language-server: $schema=spec.schema.json
#
# What Formwright's own form page can show beyond Formloom, added the way that a host adds its types.

name: rich
version: 1.0.0
extends: formloom

features:
  html:
    guide: "`headerHtml` shows HTML above a field. Styles and SVG are kept; scripts are not."
  comments:
    guide: A field with `commentOn` is a remark, shown beneath the field that it names.
  comparisons:
    guide: "`showIf` also takes `gt`, `gte`, `lt`, `lte` on numbers, dates and times."
  multipleIn:
    guide: "Exception: `in` on a multiple choice holds if any chosen value is listed."
  dateBounds:
    guide: Dates and times take `validation.min`, `max`.
  notBefore:
    guide: "`validation.notBefore` names an earlier date or time field."
  mustBeTrue:
    guide: "`validation.mustBeTrue` asks for consent."

question:
  required: >-
    has(field.validation.required) && field.validation.required == true
    || has(field.validation.mustBeTrue) && field.validation.mustBeTrue == true

operators:
  gt:
    answer: &ordered [number, date, time, datetime]
    operand: &bound {anyOf: [{type: number}, {type: string}]}
    expression: self > operand
    feature: comparisons
    rules: [reachableBound]
  gte: {answer: *ordered, operand: *bound, expression: self >= operand, feature: comparisons, rules: [reachableBound]}
  lt: {answer: *ordered, operand: *bound, expression: self < operand, feature: comparisons, rules: [reachableBound]}
  lte: {answer: *ordered, operand: *bound, expression: self <= operand, feature: comparisons, rules: [reachableBound]}

namedRules:
  reachableBound:
    first: true
    rules:
      - code: impossible-condition
        expression: 'kind == "number" ? isNumber(operand) : isString(operand) && hasFormat(operand, kind)'
        message: >-
          This can never hold for {quote(id)}: {quote(operand)} is no {kind}. Write {kind == "number"
          ? "a number, without quotes" : kind == "date" ? "YYYY-MM-DD" : kind == "time" ? "HH:MM" : "RFC 3339"}.
        remove: property
      - code: impossible-condition
        when: >-
          !has(answer.enum)
          && (has(answer.maximum) && (operator == "gt" && operand >= answer.maximum || operator == "gte" && operand > answer.maximum)
          || has(answer.minimum) && (operator == "lt" && operand <= answer.minimum || operator == "lte" && operand < answer.minimum))
        message: "This can never hold for {quote(id)}: the field's own range rules it out. Write a value inside that range."
        remove: property

  dateFormat:
    description: in the answer's format
    placement: a string in a date or time field
    let: {kind: getAnswerKind(getItemAnswer(getAnswer(field)))}
    code: wrong-format
    expression: hasFormat(self, kind)
    message: >-
      {quote(self)} does not fit here. Write a real {kind}, as
      {kind == "date" ? "YYYY-MM-DD" : kind == "time" ? "HH:MM" : "RFC 3339 with an offset"}.
    remove: property

  namesEarlierField:
    description: the id of another field of the same type
    placement: a string in a date or time field
    let: {id: self}
    first: true
    rules:
      - {when: id == field.id || !(id in fields), rules: [validReference]}
      - when: fields[id].type != ""
        let: {answer: getAnswer(field), other: "getAnswer(fields[id])"}
        first: true
        rules:
          - code: wrong-type
            expression: getAnswerKind(other) == getAnswerKind(answer)
            message: "{quote(id)} is no {getAnswerKind(answer)} field. Name one that is."
            remove: property
          - code: unanswerable
            when: has(answer.maximum) && has(other.minimum) && answer.maximum < other.minimum
            message: This field's "max" is before the "min" of {quote(id)}. Correct one of them.
            remove: property

  notBeforeAnswer:
    description: not before the answer that `validation.notBefore` names
    feature: notBefore
    when: has(field.validation.notBefore) && field.validation.notBefore in answers
    let: {earliest: "answers[field.validation.notBefore]"}
    code: not-before
    expression: "!(self < earliest)"
    message: Enter {earliest} or later.

  allowsConsent:
    description: on a locked field, needs a default of true
    placement: a boolean in a field
    when: self && isLocked(field) && has(field.defaultValue) && field.defaultValue == false
    code: unanswerable
    message: The field is locked to false, so nobody can agree. Unlock it, or remove this key.
    remove: property

  allowsText:
    description: above 0 on a required field
    placement: an integer in a field
    when: self == 0 && isRequired(field)
    code: unanswerable
    message: The field is required, but no text fits. Write 1 or more.
    remove: property

  hasQuestion:
    description: if required, contains a field that has an answer
    placement: a group
    when: isRequired(self) && !(has(self.multiple) && self.multiple)
    code: unanswerable
    # A field of an unknown type has been reported.
    expression: self.fields.exists(member, member.type == "" || getAnswer(member).type != "none")
    path: '["validation", "required"]'
    message: The group is required, but has nothing to answer. Add a question to it, or remove this key.
    remove: path

  needsMultiple:
    description: needs `multiple`
    placement: a property of a field
    code: missing-key
    expression: has(parent.multiple) && parent.multiple
    message: 'This counts entries. Add "multiple": true, or remove it.'
    remove: property

form:
  properties:
    presentation:
      type: string
      enum: [steps, page]
      description: One section or question per screen, or everything on one page.
    layout: {type: string, enum: [stack, split], description: "`split` sets each question beside its input."}
    language: {type: string, description: "The form's language tag, such as `en` or `fr`."}
    persistent: {type: boolean, guide: Set `persistent` to collect answers from many people.}
    respondent:
      type: object
      description: Asks for a name and an email address first.
      properties:
        required: {type: boolean, description: True if left out.}
        intro: {type: string}
        nameLabel: {type: string}
        emailLabel: {type: string}

field:
  properties:
    headerHtml: {type: string, feature: html}

fieldTypes:
  text:
    properties:
      commentOn: {type: string, feature: comments, rules: [namesField]}
      validation:
        properties:
          minLength: {type: integer, minimum: 0}
          maxLength: {type: integer, minimum: 0, rules: [{notBelow: minLength}, allowsText]}
    answer:
      minLength: {from: validation.minLength}
      maxLength: {from: validation.maxLength}

  boolean:
    properties:
      yesLabel: {type: string}
      noLabel: {type: string}
      validation:
        properties:
          mustBeTrue: {type: boolean, feature: mustBeTrue, rules: [allowsConsent], description: Only true is accepted.}
    answer:
      mustBeTrue: {from: validation.mustBeTrue}

  date:
    properties:
      validation:
        properties:
          min: {type: string, feature: dateBounds, rules: [dateFormat], description: Inclusive.}
          max: {type: string, feature: dateBounds, rules: [dateFormat, {notBelow: min}], description: Inclusive.}
          notBefore: {type: string, feature: notBefore, rules: [namesEarlierField]}
    answer:
      minimum: {from: validation.min}
      maximum: {from: validation.max}
      rules: [notBeforeAnswer]

  select:
    properties:
      minSelect: {type: integer, minimum: 0, rules: [enoughOptions]}
      maxSelect: {type: integer, minimum: 1, rules: [{notBelow: minSelect}]}
    answer:
      minItems: {from: minSelect}
      maxItems: {from: maxSelect}

  email:
    guide: an email address.
    properties:
      placeholder: {type: string}
      defaultValue: {type: string, rules: [validAnswer]}
    answer:
      type: string
      format: email
      pattern: {from: validation.pattern}
      patternMessage: {from: validation.patternMessage}
    examples:
      - {id: email, type: email, label: Your email}

  list:
    guide: short entries that the person adds one by one.
    properties:
      minItems: {type: integer, minimum: 0}
      maxItems: {type: integer, minimum: 1, rules: [{notBelow: minItems}]}
      defaultValue: {type: array, items: {type: string}, rules: [validAnswer]}
    answer: {type: array, items: {type: string}, minItems: {from: minItems}, maxItems: {from: maxItems}}
    examples:
      - {id: guests, type: list, label: Who is coming?, maxItems: 4}

  scale:
    guide: a step from `min` to `max`. `previewHtml` is redrawn with {{value}} and {{percent}} as it moves.
    properties:
      min: {type: integer}
      max: {type: integer, rules: [{notBelow: min}]}
      minLabel: {type: string}
      maxLabel: {type: string}
      previewHtml: {type: string}
      defaultValue: {type: integer, rules: [validAnswer]}
    required: [min, max]
    answer: {type: integer, minimum: {from: min}, maximum: {from: max}}
    examples:
      - {id: effort, type: scale, label: How hard was it?, min: 1, max: 5, minLabel: Easy, maxLabel: Hard}

  rank:
    guide: all `options`, put in order.
    properties:
      options: {type: array, items: {ref: Option}, minItems: 1, maxItems: 5000, limit: maxOptions, rules: [{uniqueBy: value}]}
      defaultValue: {type: array, items: {type: string}, rules: [validAnswer]}
    required: [options]
    answer: {type: string, enum: {from: options.value}, multiple: true, complete: true}
    examples:
      - id: priorities
        type: rank
        label: What matters most?
        options: [{value: speed, label: Speed}, {value: cost, label: Cost}]

  pick:
    guide: one of `options` drawn in `html`, or several with `multiple`; for a visual choice.
    properties:
      options: {type: array, items: {ref: Card}, minItems: 1, maxItems: 5000, limit: maxOptions, rules: [{uniqueBy: value}]}
      multiple: {type: boolean}
      defaultValue:
        anyOf: [{type: string}, {type: array, items: {type: string}}]
        rules: [validAnswer]
    required: [options]
    answer: {type: string, enum: {from: options.value}, multiple: {from: multiple}}
    examples:
      - id: heading
        type: pick
        label: Which heading?
        options:
          - {value: plain, label: Plain, html: <h2>Hello</h2>}
          - {value: loud, label: Loud, html: <h1>HELLO</h1>}

  content:
    guide: "`html` to read, with nothing to answer."
    properties:
      html: {type: string, description: The label names it for screen readers and is not drawn.}
    required: [html]
    answer: none
    examples:
      - {id: intro, type: content, label: Introduction, html: <p>This takes two minutes.</p>}

  time:
    like: date
    replaceable: true
    guide: HH:MM.
    properties:
      defaultValue: {description: "HH:MM."}
    answer: {format: time}
    examples:
      - {id: start, type: time, label: Start time}

  datetime:
    like: date
    replaceable: true
    guide: RFC 3339.
    properties:
      defaultValue: {description: "RFC 3339, with an offset."}
    answer: {format: datetime}
    examples:
      - {id: landing, type: datetime, label: When do you land?}

  url:
    like: email
    replaceable: true
    guide: a web address.
    answer: {format: url}
    examples:
      - {id: website, type: url, label: Your website}

  group:
    replaceable: true
    guide: nested `fields`; `multiple` repeats them. A condition names a sibling or an outer field.
    properties:
      fields:
        type: array
        items: {ref: FormField}
        minItems: 1
        maxItems: 2000
        limit: maxFields
        rules: [{uniqueBy: id}]
      multiple: {type: boolean, description: The answer is a list of entries.}
      minItems: {type: integer, minimum: 0, rules: [needsMultiple]}
      maxItems: {type: integer, minimum: 1, rules: [needsMultiple, {notBelow: minItems}]}
    required: [fields]
    rules: [hasQuestion]
    forbidden:
      defaultValue: Give each of its fields a default.
      readOnly: Set this on each of its fields.
      disabled: Set this on each of its fields.
    answer: {type: group, multiple: {from: multiple}, minItems: {from: minItems}, maxItems: {from: maxItems}}
    examples:
      - id: travellers
        type: group
        label: Travellers
        multiple: true
        fields: [{id: name, type: text, label: Name}]

shapes:
  Card:
    type: object
    properties:
      value: {type: string, nonBlank: true}
      label: {type: string, nonBlank: true}
      html: {type: string}
    required: [value, label, html]
