"""Load the conformance suite. After an intended change, `python -m tests.vectors.suite` records its results again."""

from pathlib import Path

import orjson

from formwright.contracts.releases import load_release_from_path
from formwright.contracts.vectors import record_result

SUITE_DIRECTORY = Path(__file__).parent
SURFACE_NAMES = sorted(path.stem for path in SUITE_DIRECTORY.glob("*.jsonl"))
_INPUT_KEYS = ("format", "surface", "id", "kind", "form", "answers")


def load_surfaces():
    return load_release_from_path(SUITE_DIRECTORY / "formwright.yaml").surfaces


def load_vectors(surface_name):
    return [orjson.loads(line) for line in (SUITE_DIRECTORY / f"{surface_name}.jsonl").read_bytes().splitlines()]


def rerun_vector(surface, vector):
    return record_result(surface, {key: vector[key] for key in _INPUT_KEYS if key in vector})


if __name__ == "__main__":
    for name, surface in load_surfaces().items():
        lines = [orjson.dumps(rerun_vector(surface, vector)) + b"\n" for vector in load_vectors(name)]
        (SUITE_DIRECTORY / f"{name}.jsonl").write_bytes(b"".join(lines))
