"""Expose surfaces and questionnaires, the Python API over a compiled spec."""
