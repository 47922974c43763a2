spec: acme.yaml
name: acme
providers: [openai, anthropic]

surfaces:
  intake:
    forms: {trip: trip.yaml}
  # The same surface as in tests/vectors, so that the packages also run those vectors.
  rich:
    spec: rich
    fieldTypes: [text, boolean, radio, select, date, number, file, email, list, scale, rank, pick, content]
