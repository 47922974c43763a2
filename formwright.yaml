# yaml-language-server: $schema=spec/config.schema.json
spec: formloom
out: generated

# The library loads its built-in specs from `default` and `rich`.
surfaces:
  default: {}
  rich: {spec: rich, targets: [schema, prompts, validators, reference]}
