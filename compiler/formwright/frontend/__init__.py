"""Parse and check YAML specs, producing a resolved spec or located diagnostics."""
