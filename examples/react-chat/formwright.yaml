name: acme
version: 1.0.0
providers: [openai]

surfaces:
  intake:
    spec: rich
    fieldTypes: [text, boolean, radio, select, date, number]
