# yaml-language-server: $schema=.formwright/config.schema.json
spec: forms.yaml
out: generated

# A surface is the part of the spec that one UI supports. An omitted key allows everything.
surfaces:
  default: {}
  intake:
    fieldTypes: [text, select, boolean]
    features: {showIf: false}
    maxFields: 7
