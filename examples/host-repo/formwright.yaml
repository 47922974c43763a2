spec: forms.yaml
out: generated
name: acme-forms
baseUrl: https://forms.example.com
providers: [openai, anthropic]

surfaces:
  feedback:
    fieldTypes: [text, radio, rating]
    features: {sections: false, allowCustom: false}
    maxFields: 5
    forms: {visit: forms/visit.yaml}
  intake:
    fieldTypes: [text, boolean, select, date]
    features: {sections: false, showIf: false}
    variants: false
    maxFields: 7
