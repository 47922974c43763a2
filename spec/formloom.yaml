# yaml-language-server: $schema=spec.schema.json
#
# The Formloom 1.2 form format. docs/spec-language.md explains each key.
#
# `guide` is said to the model, in the prompt; `description` is said to people, in the reference
# and the generated types. Both go when their owner is turned off, so each speaks of its owner alone.

name: formloom
version: 1.2.0
formVersion: "1.2"
fence: formloom

tool:
  name: formloom_collect
  description: Show the user a form and get their answers.

guide:
  when: Use a form for several facts or an exact choice; ask one open question in chat.
  scope: Ask only for what you lack, with short labels and unique ids.
  required: Set `validation.required` on what you need.
  prefill: Prefill `defaultValue` only with what the user said.

features:
  showIf:
    guide: >-
      `showIf` tests another `field`: `notEmpty`, or `equals` or `in`, which never apply to a multiple choice.
      Combine with `allOf`, `anyOf`, `not`.
  sections:
    guide: "`sections` group a long form, each field in exactly one."
  allowCustom:
    guide: Set `allowCustom` if the options may not cover the answer.
  optionDescriptions:
    guide: Give an option a `description` if its label is unclear.
  readOnly:
    guide: "`readOnly` shows a fixed default."
  disabled:
    guide: "`disabled` greys out a fixed default."

form:
  description: Questions for a person to answer.
  properties:
    version:
      type: string
      pattern: ^1\.[0-9]+$
      message: Write "1.2". The version is "1.<minor>".
      description: The format's version. Every 1.x is read.
    title: {type: string}
    description: {type: string}
    submitLabel: {type: string, description: 'The button''s caption; "Submit" if left out.'}
    fields:
      type: array
      items: {ref: FormField}
      minItems: 1
      maxItems: 2000
      limit: maxFields
      rules: [{uniqueBy: id}]
      description: In display order.
    sections:
      type: array
      items: {ref: Section}
      minItems: 1
      feature: sections
      rules: [{uniqueBy: id}, {listsEachFieldOnce: fieldIds}]
      description: Each field is in exactly one.
  required: [version, fields]

# What every field type has. A type's own `properties` merge into these.
field:
  properties:
    id: {type: string, nonBlank: true, description: The answer's key; unique among its siblings.}
    label: {type: string, nonBlank: true}
    description: {type: string}
    validation:
      type: object
      strict: true
      properties:
        required: {type: boolean, description: 'An answer is needed. Null, a blank string and [] are not answers.'}
        pattern:
          type: string
          rules: [regex]
          description: A JavaScript regular expression without flags, searched in what the person types.
        patternMessage: {type: string, description: Shown when the pattern is not found.}
    hints:
      type: object
      open: true
      description: Advice to the renderer. Unknown keys pass through.
      properties:
        width: {type: string, enum: [full, half, third], advice: true}
        autocomplete: {type: string, advice: true, description: An HTML autocomplete token.}
        variant:
          type: string
          limit: variants
          guide: "`hints.variant` picks a host widget; use only given names."
          description: A widget that the host defines.
    showIf:
      ref: Condition
      feature: showIf
      rules: [condition]
      description: A hidden field is not checked and not submitted.
    readOnly: {type: boolean, feature: readOnly, rules: [keepsDefault], description: Submitted with its default.}
    disabled: {type: boolean, feature: disabled, rules: [keepsDefault], description: Submitted with its default.}
  required: [id, label]

fieldTypes:
  text:
    guide: free words. `hints.display` textarea (with `rows`) or password; `validation.pattern` is a regex.
    properties:
      placeholder: {type: string}
      defaultValue: {type: string, rules: [validAnswer]}
      hints:
        properties:
          display: {type: string, enum: [textarea, password], advice: true}
          rows: {type: integer, advice: true}
    answer:
      type: string
      pattern: {from: validation.pattern}
      patternMessage: {from: validation.patternMessage}
    examples:
      - {id: name, type: text, label: Your name, validation: {required: true}}
      - {id: notes, type: text, label: Anything else?, hints: {display: textarea, rows: 4}}

  boolean:
    guide: yes or no; required allows false. `hints.display` toggle for a setting.
    properties:
      defaultValue: {type: boolean, rules: [validAnswer]}
      hints:
        properties:
          display: {type: string, enum: [toggle], advice: true}
    answer: {type: boolean}
    examples:
      - {id: reminder, type: boolean, label: Send a reminder?}

  radio:
    guide: one of 2-5 `options`.
    properties:
      options:
        type: array
        items: {ref: Option}
        minItems: 1
        maxItems: 5000
        limit: maxOptions
        rules: [{uniqueBy: value}]
      defaultValue: {type: string, rules: [validAnswer]}
      allowCustom: {type: boolean, feature: allowCustom, description: The person may type an answer that is not listed.}
      customLabel: {type: string, needs: allowCustom, description: '"Other" if left out.'}
      customPlaceholder: {type: string, needs: allowCustom}
    required: [options]
    answer:
      type: string
      enum: {from: options.value}
      custom: {from: allowCustom}
      pattern: {from: validation.pattern}
      patternMessage: {from: validation.patternMessage}
    examples:
      - id: time
        type: radio
        label: Best time
        options: [{value: am, label: Morning}, {value: pm, label: Afternoon}]

  select:
    like: radio
    guide: one of many `options`, or several with `multiple`.
    properties:
      multiple: {type: boolean}
      placeholder: {type: string}
      defaultValue:
        anyOf: [{type: string}, {type: array, items: {type: string}}]
    answer:
      multiple: {from: multiple}
    examples:
      - id: days
        type: select
        label: Which days?
        multiple: true
        options: [{value: sat, label: Saturday}, {value: sun, label: Sunday}]

  date:
    guide: a day, as YYYY-MM-DD.
    properties:
      placeholder: {type: string}
      defaultValue: {type: string, rules: [validAnswer], description: YYYY-MM-DD.}
    answer:
      type: string
      format: date
      pattern: {from: validation.pattern}
      patternMessage: {from: validation.patternMessage}
    examples:
      - {id: arrival, type: date, label: Day of arrival}

  number:
    guide: a quantity. `validation` takes min, max, step, integer; `hints.display` stepper for small counts.
    properties:
      placeholder: {type: string}
      defaultValue: {type: number, rules: [validAnswer]}
      validation:
        properties:
          min: {type: number, description: Inclusive.}
          max: {type: number, rules: [{notBelow: min}], description: Inclusive.}
          step: {type: number, exclusiveMinimum: 0, description: "Counted from `min`, else from 0."}
          integer: {type: boolean, rules: [allowsInteger]}
      hints:
        properties:
          display: {type: string, enum: [stepper], advice: true}
    answer:
      type: number
      minimum: {from: validation.min}
      maximum: {from: validation.max}
      step: {from: validation.step}
      integer: {from: validation.integer}
    examples:
      - {id: guests, type: number, label: Guests, validation: {min: 1, max: 8, integer: true}}

  file:
    guide: an upload, never prefilled. `accept` is like "image/*,.pdf".
    properties:
      accept: {type: string, description: "An HTML accept list: MIME types, `type/*` and `.ext`."}
      maxSizeBytes: {type: integer, minimum: 1}
      multiple: {type: boolean}
    forbidden:
      defaultValue: An upload cannot be prefilled.
    answer:
      type: file
      accept: {from: accept}
      maxBytes: {from: maxSizeBytes}
      multiple: {from: multiple}
    examples:
      - {id: receipt, type: file, label: Receipt, accept: "image/*,.pdf"}

shapes:
  Option:
    type: object
    shorthand: [value, label]
    properties:
      value: {type: string, nonBlank: true, description: What is submitted; unique in the field.}
      label: {type: string, nonBlank: true}
      description: {type: string, feature: optionDescriptions}
    required: [value, label]

  Section:
    type: object
    properties:
      id: {type: string, nonBlank: true}
      title: {type: string}
      description: {type: string}
      fieldIds: {type: array, items: {type: string}}
    required: [id, fieldIds]

  Condition:
    description: A test on the answers to other fields. A hidden field counts as unanswered.
    anyOf:
      - type: object
        name: EqualsCondition
        properties: {field: {type: string}, equals: {ref: Scalar}}
        required: [field, equals]
      - type: object
        name: InCondition
        properties: {field: {type: string}, in: {type: array, items: {ref: Scalar}, minItems: 1}}
        required: [field, in]
      - type: object
        name: NotEmptyCondition
        properties: {field: {type: string}, notEmpty: {type: boolean, const: true}}
        required: [field, notEmpty]
      - type: object
        name: AllOfCondition
        description: Holds when the list is empty.
        properties: {allOf: {type: array, items: {ref: Condition}}}
        required: [allOf]
      - type: object
        name: AnyOfCondition
        description: Never holds when the list is empty.
        properties: {anyOf: {type: array, items: {ref: Condition}}}
        required: [anyOf]
      - type: object
        name: NotCondition
        properties: {not: {ref: Condition}}
        required: [not]

  Scalar:
    description: Compared by type and value, so 1 is not true.
    anyOf: [{type: string}, {type: number}, {type: boolean}]
