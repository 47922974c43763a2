"""Convert a JSON Schema to a form, and that form's answers to a document that the schema accepts.

`tree_builder` turns the schema into `nodes`, which record the field that each value belongs to. `form_builder` emits
the fields, `encoder` turns a document into answers, and `decoder` turns answers back into a document.
"""
