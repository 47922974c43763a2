"""Implement form-mcp's tools, with which an agent fills in forms in persistent sessions."""
