"""Emit text and JSON artifacts from a narrowed spec, without writing to disk."""
