"""Emit schemas in the JSON Schema subset that each provider enforces.

`lowering` applies the `passes` that a `dialect` requires to the `base_schema`, and `lint` checks the result.
"""
