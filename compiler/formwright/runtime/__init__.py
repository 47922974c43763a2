"""Parse and validate forms and answers with the rules that are generated from a spec."""
