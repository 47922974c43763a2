# yaml-language-server: $schema=spec.schema.json
#
# The rules, operators, answer checks and messages that every spec starts from.
# docs/spec-language.md explains the expressions. Messages of form rules are for the model, and those of
# answer checks for the respondent.

name: core
version: 1.0.0

question:
  required: has(field.validation.required) && field.validation.required == true
  locked: has(field.readOnly) && field.readOnly == true || has(field.disabled) && field.disabled == true
  # A model does not always mark a credential, so the name of a typed answer counts too; "secret santa" does not.
  # The pattern avoids lookahead, so that it runs natively. A name too long to search is treated as a secret.
  secret: >-
    has(field.hints.display) && field.hints.display == "password"
    || has(field.hints.autocomplete) && isString(field.hints.autocomplete)
    && field.hints.autocomplete.matches("password|one-time-code|cc-number|cc-csc")
    || getAnswerKind(answer) in ["string", "number"] && !has(answer.enum)
    && (size(field.id) + size(field.label) > 100000 || lowerAscii(field.id + " | " + field.label).matches(
    "pass(word|phrase|code)|(api|private|access|secret).?key|(api|access|auth|refresh|client).?(token|secret)|one.time.code|card.?number|(^|[^a-z])((token|credentials?|pin|otp|cvv|cvc)([^a-z]|$)|secret($|[^a-z _-]|[ _-]($|[^s]|s($|[^a]|a($|[^n]|n($|[^t]|t($|[^a])))))))"))

messages:
  required: This needs an answer.
  readOnly: This cannot be changed.
  unknownField: The form has no such question.

# `self` is the value and `answer` the field's resolved answer. The first check that fails is the error.
answerChecks:
  string:
    - code: type
      expression: isString(self)
      message: '{has(answer.enum) ? "Choose one of the options." : "Enter text."}'
    # A listed value is valid by definition. The other checks are for what the respondent types.
    - when: "!has(answer.enum) || !(self in answer.enum)"
      rules:
        - code: option
          expression: "!has(answer.enum) || has(answer.custom) && answer.custom"
          message: Choose one of the options.
        - when: has(answer.format)
          rules:
            - code: format
              when: answer.format == "date"
              expression: hasFormat(self, "date")
              message: Enter a real date, as YYYY-MM-DD.
            - code: format
              when: answer.format == "time"
              expression: hasFormat(self, "time")
              message: Enter a time, as HH:MM.
            - code: format
              when: answer.format == "datetime"
              expression: hasFormat(self, "datetime")
              message: Enter a date and time with its offset, such as 2027-01-31T15:30:00Z.
            # RFC 5321, with the letters of any script in the domain.
            - code: format
              when: answer.format == "email"
              expression: >-
                size(self) <= 320 && (size(self) < 66 || !self.matches("^[^@]{65}[^@]*@[^@]*$|[^.@]{64}[^@]*$")) && self.matches(
                r'^([-A-Za-z0-9!#$%&*+/=?^_`{|}~\x27]+(\.[-A-Za-z0-9!#$%&*+/=?^_`{|}~\x27]+)*|"([ !#-[\]-~]|\\[ -~])+")@([^\s\x00-/:-@[-`{-\xa0]+(-+[^\s\x00-/:-@[-`{-\xa0]+)*(\.[^\s\x00-/:-@[-`{-\xa0]+(-+[^\s\x00-/:-@[-`{-\xa0]+)*)*|\[((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(\.(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])){3}|IPv6:[0-9A-Fa-f:.]+)\])$')
              message: Enter an email address.
            # RFC 3986.
            - code: format
              when: answer.format == "uri"
              expression: >-
                !self.matches("%($|[^0-9A-Fa-f]|.($|[^0-9A-Fa-f]))") && self.matches(
                r"^[A-Za-z][-A-Za-z0-9+.]*:(//([-\w.~%!$&'()*+,;=:]*@)?(\[[0-9A-Fa-f:.]+\]|[-\w.~%!$&'()*+,;=]*)(:[0-9]*)?(/[-\w.~%!$&'()*+,;=:@/]*)?|/?([-\w.~%!$&'()*+,;=:@][-\w.~%!$&'()*+,;=:@/]*)?)(\?[-\w.~%!$&'()*+,;=:@/?]*)?(#[-\w.~%!$&'()*+,;=:@/?]*)?$")
              message: Enter a whole address, such as https://example.com.
            # A web address as a browser shows it, so the host, path and query need not be encoded.
            - code: format
              when: answer.format == "url"
              expression: >-
                self.matches(
                r"^[Hh][Tt][Tt][Pp][Ss]?://([^\x00-\x20/?#\\@]*@)?(\[[0-9A-Fa-f:.]+\]|[^\s\x00-/:-@[-^`{-\x9f][^\s\x00-,/:-@[-^`{-\x9f]*)(:[0-9]{0,5})?([/?#][^\s\x00-\x1f\x7f-\x9f]*)?$")
              message: Enter a web address, such as https://example.com.
            - code: minimum
              when: has(answer.minimum)
              expression: self >= answer.minimum
              message: Enter {answer.minimum} or later.
            - code: maximum
              when: has(answer.maximum)
              expression: self <= answer.maximum
              message: Enter {answer.maximum} or earlier.
        - code: min-length
          when: has(answer.minLength)
          expression: size(self) >= answer.minLength
          message: Enter at least {answer.minLength} characters.
        - code: max-length
          when: has(answer.maxLength)
          expression: size(self) <= answer.maxLength
          message: Enter at most {answer.maxLength} characters.
        # An invalid pattern is reported where the form declares it.
        - when: has(answer.pattern)
          let: {outcome: "searchPattern(self, answer.pattern)"}
          rules:
            - code: pattern
              expression: outcome != "mismatch"
              message: >-
                {has(answer.patternMessage) && answer.patternMessage != ""
                ? answer.patternMessage : "This is not in the expected format."}
            - code: pattern-too-complex
              expression: outcome != "too-complex"
              message: This could not be checked against the expected format. Try a shorter answer.
  number:
    - {code: type, expression: isNumber(self), message: Enter a number.}
    - code: integer
      when: answer.type == "integer" || has(answer.integer) && answer.integer
      expression: isInteger(self)
      message: Enter a whole number.
    - when: "!has(answer.enum) || !(self in answer.enum)"
      rules:
        - code: option
          expression: "!has(answer.enum) || has(answer.custom) && answer.custom"
          message: Choose one of the options.
        - code: minimum
          when: has(answer.minimum)
          expression: self >= answer.minimum
          message: Enter {answer.minimum} or more.
        - code: maximum
          when: has(answer.maximum)
          expression: self <= answer.maximum
          message: Enter {answer.maximum} or less.
        - when: has(answer.step)
          let: {start: "has(answer.minimum) ? answer.minimum : 0"}
          code: step
          expression: isOnStep(self, start, answer.step)
          message: 'Go in steps of {answer.step}{start == 0 ? "" : " from " + string(start)}.'
  boolean:
    - {code: type, expression: isBoolean(self), message: Answer yes or no.}
    - code: must-be-true
      when: has(answer.mustBeTrue) && answer.mustBeTrue
      expression: self
      message: Agree to this to continue.
  file:
    - {code: file, expression: isFile(self), message: Choose a file.}
    - code: file
      expression: size(self.name) <= 1024 && size(self.mime) <= 1024
      message: Choose a file whose name and type have at most 1,024 characters.
    - code: file-type
      when: has(answer.accept)
      expression: isAccepted(answer.accept, self.name, self.mime)
      message: "Choose a file of this kind: {answer.accept}."
  # Here `size` is measured, and is -1 if the data URL cannot be decoded.
  fileContent:
    - {code: file, expression: self.size >= 0, message: This file could not be read. Choose it again.}
    - code: file-size
      when: has(answer.maxBytes)
      expression: self.size <= answer.maxBytes
      message: Choose a file of at most {formatSize(answer.maxBytes)}.
  object:
    - code: type
      when: has(answer.properties)
      expression: isObject(self) && hasOnlyKeys(self, answer.properties)
      message: "Give these parts only: {joinKeys(answer.properties)}."
  group:
    - {code: type, expression: isObject(self), message: Give an object keyed by field id.}
  list:
    - code: type
      expression: isList(self)
      message: '{answer.type == "group" ? "Give a list, even for one entry." : "Give a list, even for one choice."}'
    - code: required
      when: answer.type != "group"
      expression: "!self.exists(entry, isUnanswered(entry))"
      message: Fill in or remove the empty entry.
  # These run once every item is valid.
  listContent:
    - when: has(answer.enum)
      rules:
        - {code: duplicate, expression: "!hasDuplicates(self)", message: Choose each option only once.}
        - code: incomplete
          when: has(answer.complete) && answer.complete
          expression: containsAll(self, answer.enum)
          message: Include every option.
    - code: min-items
      when: has(answer.minItems)
      expression: size(self) >= answer.minItems
      message: '{answer.type == "group" ? "Add" : "Choose"} at least {answer.minItems}.'
    - code: max-items
      when: has(answer.maxItems)
      expression: size(self) <= answer.maxItems
      message: '{answer.type == "group" ? "Add" : "Choose"} at most {answer.maxItems}.'

# These three have their operands in the `Condition` shape. An operator's rules also see `target`, the field that
# the condition names, with its `answer` and that answer's `kind`.
operators:
  equals:
    answer: [string, number, boolean]
    expression: self == operand
    rules: [possibleOperand]
  in:
    answer: [string, number, boolean, list]
    expression: "isList(self) ? self.exists(choice, choice in operand) : self in operand"
    rules: [possibleOperands]
  notEmpty:
    expression: "true"

# Run on the form's fields, and on each group's.
fieldListRules: [noConditionCycle]

namedRules:
  uniqueBy:
    parameter: key
    description: each `{key}` unique
    placement: a list of objects with a plain "{key}"
    each: findDuplicates(self, key)
    code: duplicate-{key}
    path: "[item.index, key]"
    message: "{quote(item.value)} is already used. Give each its own {key}."

  notBelow:
    parameter: key
    description: not below `{key}`
    placement: a number or a date beside another, "{key}"
    when: key in parent
    code: empty-range
    expression: self >= parent[key]
    message: '{self} is below "{key}", which is {parent[key]}. Swap or correct them.'

  enoughOptions:
    description: no more than there are options
    placement: an integer property of a field
    let: {answer: getAnswer(parent)}
    rules:
      - when: has(answer.enum) && !(has(answer.custom) && answer.custom)
        code: out-of-range
        expression: self <= size(answer.enum)
        message: There are only {size(answer.enum)} options. Write that or less.
        remove: property

  regex:
    description: a JavaScript regular expression
    placement: a string
    let: {reason: describePatternError(self)}
    code: invalid-pattern
    expression: reason == ""
    message: "{reason}"

  validAnswer:
    description: a valid answer
    placement: a property of a field
    when: size(findAnswerErrors(parent, self)) > 0 && !isUnanswered(self)
    let: {answer: getAnswer(parent), prefix: '""', suffix: '" Or leave the default out."'}
    first: true
    rules:
      - code: invalid-default
        expression: "!isQuotedList(self, answer)"
        message: Write the list itself, with no quotes around it.
        remove: property
      - each: findAnswerErrors(parent, normalizeDefault(self, answer))
        rules: [{explainAnswerError: invalid-default}]

  keepsDefault:
    description: on a required field, needs a default
    placement: a boolean property of a field
    when: self && isRequired(parent)
    code: missing-default
    expression: has(parent.defaultValue) && !isUnanswered(parent.defaultValue)
    message: The field is required but cannot be filled in. Give it a "defaultValue", or remove this key.
    remove: property

  namesField:
    description: another field's id
    placement: a string property of a field
    let: {id: self}
    rules: [validReference]

  condition:
    description: reads other fields, can hold, and makes no cycle
    placement: 'a property of a field with "ref: Condition"'
    each: listComparisons(self)
    let: {comparison: item.value, id: comparison.field}
    path: item.path
    first: true
    rules:
      - {when: id == field.id || !(id in fields), path: '["field"]', rules: [validReference]}
      # A field of an unknown type has been reported.
      - when: fields[id].type != ""
        let:
          target: fields[id]
          answer: getAnswer(target)
          kind: getAnswerKind(answer)
          operator: item.operator
        first: true
        rules:
          - code: impossible-condition
            expression: kind != "none"
            path: '["field"]'
            message: "This can never hold for {quote(id)}: it has no answer. Name another field."
            remove: property
          - {when: "!operatorApplies(comparison, kind)", path: "[operator]", rules: [explainOperatorMismatch]}
          - operatorRules

  listsEachFieldOnce:
    parameter: key
    description: every field in exactly one `{key}`
    placement: a list in the form whose objects have a list of strings "{key}"
    rules:
      - each: markRepeats(self, key)
        path: "[index]"
        first: true
        rules:
          - when: size(item) > 0 && item.all(entry, entry.value in dropped && !(entry.value in fields))
            code: dropped-field
            message: All of its fields were left out.
            remove: path
          - each: item
            let: {id: item.value}
            path: "[key, index]"
            first: true
            rules:
              - when: id in dropped && !(id in fields)
                code: dropped-field
                message: The field {quote(id)} was left out.
                remove: path
              - code: unknown-field
                expression: id in fields
                message: No field has the id {quote(id)}.{suggest(id, fields)}
              - code: listed-twice
                expression: "!item.repeated"
                message: "{quote(id)} is already listed. List it once."
      - when: self.all(section, key in section)
        let:
          listed: collectValues(self, key)
          unlisted: parent.fields.filter(member, !(member.id in listed)).map(member, member.id)
        code: unlisted-field
        expression: size(unlisted) == 0
        message: Every field must be in one "{key}". Add {quoteValues(unlisted)}.

  allowsInteger:
    description: leaves a whole number to enter
    placement: the flag of a number field that requires whole numbers
    when: self && has(parent.min) && isNumber(parent.min) && !isInteger(parent.min)
    code: unanswerable
    expression: hasIntegerInRange(getAnswer(field))
    message: No whole number fits "min", "max" and "step". Correct them, or remove this key.
    remove: property

  noConditionCycle:
    each: findCycles(self)
    code: condition-cycle
    path: item.path
    message: "{quote(item.source)} and {quote(item.target)} depend on each other, so neither can show. Remove one condition."

  # The rest are parts of the rules above, and read the variables that those define.

  validReference:
    first: true
    rules:
      - code: self-reference
        expression: id != field.id
        message: A field cannot refer to itself. Name another field.
      - when: "!(id in fields)"
        first: true
        rules:
          - code: dropped-field
            when: id in dropped
            message: The field {quote(id)} was left out.
            remove: property
          - code: unknown-field
            expression: "false"
            message: No field has the id {quote(id)}.{suggest(id, fields)}

  explainOperatorMismatch:
    first: true
    rules:
      - code: impossible-condition
        when: kind in ["list", "file", "object", "group"]
        message: >-
          This can never hold for {quote(id)}: its answer is not one plain value.
          Use "notEmpty": true, or ask a separate question.
        remove: property
      - code: impossible-condition
        expression: "false"
        message: 'This can never hold for {quote(id)}: "{operator}" does not apply to a {kind} answer. Name another field.'
        remove: property

  possibleOperand:
    first: true
    rules:
      - code: impossible-condition
        expression: "!isUnanswered(operand)"
        message: >-
          This can never hold for {quote(id)}: An empty answer counts as none.
          Put "not" around a "notEmpty" condition.
        remove: property
      - each: findItemErrors(target, operand)
        let: {prefix: '"This can never hold for " + quote(id) + ": "', suffix: '""'}
        rules: [{explainAnswerError: impossible-condition}]

  possibleOperands:
    first: true
    rules:
      - when: >-
          kind == "list"
          && !("multipleIn" in features && !(getAnswerKind(getItemAnswer(answer)) in ["list", "file", "object"]))
        rules: [explainOperatorMismatch]
      - {each: operand, let: {operand: item}, path: "[index]", rules: [possibleOperand]}

  # A consent box may start unchecked, and a condition may test for that.
  explainAnswerError:
    parameter: code
    when: item.code != "must-be-true"
    first: true
    rules:
      - code: "{code}"
        when: item.code in ["option", "type"] && has(answer.enum) && !isList(item.value)
        message: '{prefix}{quote(item.value)} is no option''s "value".{suggest(item.value, answer.enum)}{suffix}'
        remove: property
      - code: "{code}"
        when: item.code == "type"
        message: >-
          {prefix}{quote(item.value)} is of the wrong type.
          Write {answer.type == "boolean" ? "true or false, without quotes" : "one " + answer.type}.{suffix}
        remove: property
      - code: "{code}"
        expression: "false"
        message: "{prefix}{quote(item.value)} would be refused ({trimPeriods(item.message)}). Write a value that fits.{suffix}"
        remove: property
