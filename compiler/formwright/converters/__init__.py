"""Convert formloop specs, Formloom forms, JSON Schemas and Pydantic classes to one form model, and answers back."""
