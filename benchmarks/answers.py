"""Measure the Python validation of forms and answers against `json.loads`, from a small form to the largest."""

import json
from collections.abc import Callable, Iterator
from itertools import cycle

import formwright as fw
from benchmarks.measurement import REPOSITORY_ROOT, Metric, measure_call_seconds

DENTIST_ANSWERS = {
    "full_name": "Ada Park",
    "email": "ada@example.com",
    "visit_date": "2027-01-04",
    "reason": "pain",
    "pain_level": 7,
    "insurer": "b",
    "new_patient": True,
}
VARIANT_COUNT = 4
"""Successive calls get different inputs."""


def build_survey(field_count: int) -> tuple[dict, dict]:
    """Return a form in which every fourth question depends on the previous one, and valid answers to it."""
    options = [{"value": f"v{index}", "label": f"Option {index}"} for index in range(6)]
    templates = [
        ({"type": "text", "validation": {"required": True, "pattern": r"^[A-Z]{2}-\d+$"}}, "AB-12"),
        ({"type": "number", "validation": {"min": 0, "max": 10, "step": 0.5}}, 7.5),
        ({"type": "radio", "options": options}, "v3"),
        ({"type": "date"}, "2028-02-29"),
    ]
    fields, answers = [], {}
    for index in range(field_count):
        keys, answers[f"q{index}"] = templates[index % 4]
        condition = {"showIf": {"field": f"q{index - 1}", "equals": "v3"}} if index % 4 == 3 else {}
        fields.append({"id": f"q{index}", "label": f"Question {index}", **keys, **condition})
    return {"version": "1.2", "fields": fields}, answers


def collect_metrics() -> Iterator[Metric]:
    dentist = json.loads((REPOSITORY_ROOT / "tests/cases/dentist.json").read_text(encoding="utf-8"))
    yield from _compare_with_decoder("dentist form", dentist, DENTIST_ANSWERS, (1.3, 2.5, 0.4))
    for field_count in (20, 2000):
        yield from _compare_with_decoder(f"{field_count:,} fields", *build_survey(field_count), (None, None, None))
    for field_count in (20, 2000):
        yield from _measure_slow_paths(field_count)


def _compare_with_decoder(name: str, form: dict, answers: dict, targets: tuple[float | None, ...]) -> Iterator[Metric]:
    surface = fw.Surface()
    texts = [json.dumps(form | {"title": f"Form {index}"}, separators=(",", ":")) for index in range(VARIANT_COUNT)]
    forms = [surface.parse(text).form for text in texts]
    questionnaires = list(map(surface.questionnaire, forms))
    assert all(questionnaire.validate(answers).data == answers for questionnaire in questionnaires)

    def time_calls(call: Callable[[object], object], inputs: list) -> float:
        get_next_input = cycle(inputs).__next__
        return measure_call_seconds(lambda: call(get_next_input()), round_count=5)

    calls = {
        "`parse`": (surface.parse, texts),
        "`validate_answers`": (lambda form: surface.validate_answers(form, answers), forms),
        "a questionnaire's `validate`": (lambda questionnaire: questionnaire.validate(answers), questionnaires),
    }
    for (call_name, arguments), target in zip(calls.items(), targets, strict=True):
        ratio = time_calls(*arguments) / time_calls(json.loads, texts)
        yield Metric(f"{name}: {call_name} over json.loads", ratio, "×", maximum=target)


def _measure_slow_paths(field_count: int) -> Iterator[Metric]:
    surface, narrow_surface = fw.Surface(), fw.Surface(field_types=["text", "number", "date"])
    form, _ = build_survey(field_count)
    invalid_form = {**form, "fields": [{**field, "label": ""} for field in form["fields"]]}
    assert len(surface.validate(invalid_form).errors) == field_count
    calls = {
        "`validate`, an error in every field": lambda: surface.validate(invalid_form),
        "`validate`, lenient, dropping a quarter": lambda: narrow_surface.validate(form, "lenient"),
        "`answers_schema`": lambda: surface.answers_schema(form),
        "`answers_model`": lambda: surface.answers_model(form),
    }
    for name, call in calls.items():
        yield Metric(f"{field_count:,} fields: {name}", measure_call_seconds(call, round_count=1) * 1e3, "ms")
