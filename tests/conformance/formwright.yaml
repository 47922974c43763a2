# The surfaces on which the two languages are compared.
name: conformance
providers: [openai]

surfaces:
  formloom: {spec: formloom}
  rich: {spec: rich}
  narrow:
    spec: rich
    fieldTypes: [text, select, number, group]
    features: {sections: false, allowCustom: false, readOnly: false, html: false, comparisons: false}
    variants: [combobox]
    maxFields: 3
    maxOptions: 2
  acme: {spec: ../testing/acme.yaml}
  awkward: {spec: ../compiler/specs/awkward.yaml}
