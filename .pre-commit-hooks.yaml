# A spec, a template or a generated file may have any name, so both hooks run on every commit.
- id: formwright-generate
  name: formwright generate
  description: Brings the generated files up to date.
  entry: formwright generate
  language: python
  pass_filenames: false
  always_run: true

- id: formwright-check
  name: formwright generate --check
  description: Fails if the generated files are stale, and writes nothing.
  entry: formwright generate --check
  language: python
  pass_filenames: false
  always_run: true
