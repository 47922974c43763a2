"""Validate answers against the questions of a form."""
