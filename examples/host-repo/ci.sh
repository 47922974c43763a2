#!/bin/sh
# Checks the project. If a directory is given, also publishes to it.
set -eu

formwright generate --check
pytest -q
if [ $# -gt 0 ]; then
  formwright publish --to "$1"
  formwright verify "$1"
fi
