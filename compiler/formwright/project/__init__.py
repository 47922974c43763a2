"""Load a host project, build its surfaces, and write or check its output directory."""
