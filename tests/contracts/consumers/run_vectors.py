"""Run vectors of format 1 or 2 through a published wheel: `run_vectors.py PACKAGE FILE...` prints the case count."""

import json
import sys
from importlib import import_module
from pathlib import Path


def serialize_problems(problems):
    return [problem._asdict() for problem in problems]


def check_form_result(result, expected, form):
    assert result.success == expected["valid"]
    assert result.form == (expected.get("data", form) if expected["valid"] else None)
    assert serialize_problems(result.errors) == expected.get("errors", serialize_problems(result.errors))
    assert serialize_problems(result.warnings) == expected.get("warnings", [])


def check_vector(surface, vector):
    form = vector["form"]
    if vector["kind"] == "visibility":
        assert surface.get_visible_fields(form, vector["answers"]) == vector["visible"]
        return
    if vector["kind"] == "form":
        check_form_result(result := surface.validate_form(form), vector, form)
        if vector["format"] > 1:
            check_form_result(surface.validate_form(form, "lenient"), vector.get("lenient", vector), form)
    else:
        result = surface.validate_answers(form, vector["answers"])
        assert (result.success, result.data) == (vector["valid"], vector.get("data"))
        assert serialize_problems(result.errors) == vector.get("errors", serialize_problems(result.errors))
    if "error" in vector:
        assert vector["error"] in [{"path": error.path, "code": error.code} for error in result.errors]


def main(package, *paths):
    vectors = [json.loads(line) for path in paths for line in Path(path).read_bytes().splitlines()]
    for vector in vectors:
        try:
            check_vector(import_module(f"{package}.{vector['surface']}"), vector)
        except AssertionError as error:
            error.add_note(json.dumps(vector))
            raise
    print(len(vectors))


if __name__ == "__main__":
    main(*sys.argv[1:])
