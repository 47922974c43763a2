"""Fuzz `Surface.parse` with atheris, passing the arguments to libFuzzer.

    python -m scripts.fuzz_parser -max_total_time=600

A failing input is saved as `crash-*` in the current directory; give its name as the argument to run it again.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

from tests.runtime.parser.invariants import FRAGMENTS, check_parser_invariants

with atheris.instrument_imports(include=["formwright"]):
    import formwright.runtime.parser.response_parsing  # noqa: F401 - `parse` would load it later, uninstrumented
    from formwright.api.surface import Surface

CASES = Path(__file__).parent.parent / "tests/cases"
SURFACES = (Surface(), Surface(spec="rich"), Surface(field_types=["text", "radio"], features={"showIf": False}))


def fuzz_one_input(data: bytes) -> None:
    check_parser_invariants(SURFACES[len(data) % 3], data, "lenient" if len(data) % 2 else "strict")


def write_seeds(corpus_directory: Path) -> None:
    (corpus_directory / "dentist").write_bytes((CASES / "dentist.json").read_bytes())
    lines = b"".join((CASES / name).read_bytes() for name in ("model-outputs.jsonl", "responses.jsonl")).splitlines()
    for case in map(json.loads, lines):
        text = case["input"] if isinstance(case["input"], str) else json.dumps(case["input"])
        (corpus_directory / case["name"]).write_bytes(text.encode())


def main() -> None:
    with TemporaryDirectory() as temporary_directory:
        corpus_directory = Path(temporary_directory, "corpus")
        dictionary_path = Path(temporary_directory, "dictionary")
        corpus_directory.mkdir()
        write_seeds(corpus_directory)
        escaped = ("".join(f"\\x{byte:02x}" for byte in fragment.encode()) for fragment in FRAGMENTS)
        dictionary_path.write_text("".join(f'"{token}"\n' for token in escaped), encoding="ascii")
        is_replay = any(not argument.startswith("-") for argument in sys.argv[1:])
        corpus_arguments = [] if is_replay else [str(corpus_directory)]
        atheris.Setup([*sys.argv, f"-dict={dictionary_path}", "-timeout=10", *corpus_arguments], fuzz_one_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
