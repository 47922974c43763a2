# The surfaces of the conformance suite. Each has its vectors in <surface>.jsonl.
name: conformance
providers: [openai]

surfaces:
  default: {spec: formloom}
  rich:
    spec: rich
    fieldTypes: [text, boolean, radio, select, date, number, file, email, list, scale, rank, pick, content]
  narrow:
    spec: rich
    fieldTypes: [text, select, number]
    features: {sections: false, allowCustom: false, readOnly: false, html: false}
    variants: [combobox]
    maxFields: 3
    maxOptions: 2
  acme: {spec: ../testing/acme.yaml, fieldTypes: [rating, tags, contact, sizes]}
  awkward: {spec: ../compiler/specs/awkward.yaml}
