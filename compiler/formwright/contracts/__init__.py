"""Test a project against its spec, compare its releases, and publish them."""
