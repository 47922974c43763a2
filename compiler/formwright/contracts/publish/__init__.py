"""Publish immutable versions to a directory tree that any static file server can serve."""
