"""Run the same cases through the generated validator.py and validator.js, and report where the results differ."""

import json
import re
import runpy
import subprocess
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from formwright.contracts.releases import load_release_from_path
from formwright.errors import FormwrightError
from formwright.json_values import format_path, is_json_equal
from formwright.project.build import build_project
from formwright.project.config import load_project

DIRECTORY = Path(__file__).parent


class Case(NamedTuple):
    surface: str
    operation: str
    """The name of a function of validator.js, or "stream"."""
    arguments: list
    """A trailing dict of options becomes Python's keyword arguments."""
    may_reject: bool = False
    """Whether the output may be malformed, so that JavaScript may reject what Python repairs."""


class Difference(NamedTuple):
    case: Case
    description: str

    def __str__(self):
        return f"{self.description}\n  in {json.dumps(self.case)}"


def convert_to_snake_case(name):
    return re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)


@cache
def load_surfaces():
    return load_release_from_path(DIRECTORY / "formwright.yaml").surfaces


@cache
def build_files():
    return build_project(load_project(DIRECTORY)).files


class Harness:
    def __init__(self, output_directory, edit_file=lambda path, text: text):
        """Generate into `output_directory`, passing each file through `edit_file`."""
        self.output_directory = output_directory
        self.surfaces = load_surfaces()
        for path, text in build_files().items():
            (output_directory / path).parent.mkdir(parents=True, exist_ok=True)
            (output_directory / path).write_text(edit_file(path, text), encoding="utf-8")
        self.modules = {
            name: SimpleNamespace(**runpy.run_path(output_directory / name / "validator.py")) for name in self.surfaces
        }

    def run_in_python(self, case):
        module = self.modules[case.surface]
        # The round trip gives Python exactly the values that Node reads.
        arguments = json.loads(json.dumps(case.arguments))
        has_options = case.operation in ("parseForm", "validateForm", "stream", "formatSubmission")
        options = {convert_to_snake_case(key): value for key, value in arguments.pop().items()} if has_options else {}
        try:
            if case.operation == "stream":
                stream = module.create_stream(**options)
                fed_fields = [stream.feed(chunk) for chunk in arguments[0]]
                return {"fedFields": fed_fields, "fields": stream.fields, "finished": stream.finish().to_dict()}
            result = getattr(module, convert_to_snake_case(case.operation))(*arguments, **options)
        except FormwrightError:
            return "raises"
        return result.to_dict() if hasattr(result, "to_dict") else json.loads(json.dumps(result, default=bytes.hex))

    def run_in_javascript(self, cases):
        process = subprocess.run(
            ["node", DIRECTORY / "run_cases.mjs", self.output_directory],
            input="".join(f"{json.dumps(case._asdict())}\n" for case in cases).encode(),
            stdout=subprocess.PIPE,
            check=True,
            timeout=120,
        )
        return [json.loads(line) for line in process.stdout.splitlines()]

    def find_differences(self, cases):
        results = zip(cases, map(self.run_in_python, cases), self.run_in_javascript(cases), strict=True)
        return [Difference(entry[0], description) for entry in results if (description := compare_results(*entry))]


def compare_results(case, python, javascript):
    """Return a description of the first difference that is not allowed, or None."""
    if isinstance(javascript, dict) and has_malformed_quoted_json(javascript.get("finished", javascript)):
        case = case._replace(may_reject=True)
    if case.operation == "stream" and isinstance(javascript, dict):
        if not is_json_equal(javascript.pop("parsed"), javascript["finished"]):
            return "finish differs from parseForm in JavaScript"
        if case.may_reject:
            python, javascript = python["finished"], javascript["finished"]
    if case.may_reject and isinstance(javascript, dict):
        if not javascript["success"]:
            return None if javascript["feedback"] else "JavaScript rejects the output without feedback"
        python, javascript = python["form"], javascript["form"]
    if case.operation.startswith("formatSubmission"):
        python, javascript = decode_embedded_json(python), decode_embedded_json(javascript)
    return describe_difference(python, javascript, ())


def has_malformed_quoted_json(result):
    """Return whether a string at some path of the form holds malformed JSON, which only Python repairs."""
    return any(error["code"] == "syntax" and error["path"] for error in result.get("errors", ()))


def decode_embedded_json(value):
    """Decode the JSON text in a message, where Python may write 1.0 for JavaScript's 1."""
    if isinstance(value, dict):
        return {key: item if key == "response" else decode_embedded_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(decode_embedded_json, value))
    return json.loads(value) if isinstance(value, str) and value.startswith('{"') else value


def describe_difference(python, javascript, path):
    if isinstance(python, dict) and isinstance(javascript, dict) and python.keys() == javascript.keys():
        members = [(key, python[key], javascript[key]) for key in sorted(python)]
    elif isinstance(python, list) and isinstance(javascript, list) and len(python) == len(javascript):
        members = list(zip(range(len(python)), python, javascript, strict=True))
    elif is_json_equal(python, javascript) or (
        isinstance(python, float) and python == convert_integer_to_float(javascript)
    ):
        return None
    else:
        return f"{format_path(path)}: Python gives {python!a:.600}, JavaScript gives {javascript!a:.600}"
    return next(filter(None, (describe_difference(left, right, (*path, key)) for key, left, right in members)), None)


def convert_integer_to_float(value):
    """JavaScript prints a large double in full digits, which Python then reads as a slightly different integer."""
    return float(value) if type(value) is int else None
