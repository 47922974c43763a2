"""Measure the generated JavaScript validator: its speed relative to JSON.parse, and its bundle sizes."""

import json
import subprocess
from collections.abc import Iterator

from benchmarks.answers import build_survey
from benchmarks.measurement import REPOSITORY_ROOT, Metric

_DENTIST_ANSWERS = {
    "full_name": "Ada Park",
    "email": "ada@example.com",
    "visit_date": "2027-03-01",
    "reason": "pain",
    "pain_level": 4,
    "insurer": "b",
    "new_patient": True,
}


def collect_metrics() -> Iterator[Metric]:
    dentist_form = json.loads((REPOSITORY_ROOT / "tests/cases/dentist.json").read_bytes())
    inputs = [{"name": "7 fields", "form": dentist_form, "answers": _DENTIST_ANSWERS}]
    for field_count in (200, 2000):
        form, answers = build_survey(field_count)
        inputs.append({"name": f"{field_count:,} fields", "form": form, "answers": answers})
    output = subprocess.check_output(
        ["node", REPOSITORY_ROOT / "benchmarks/javascript.mjs"], input=json.dumps(inputs).encode()
    )
    return (Metric(*row) for row in json.loads(output))
