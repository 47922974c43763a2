"""Compare two releases, classify each change, and find a witness for each breaking change."""
