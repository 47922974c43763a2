"""Measure `formwright generate` as a whole process, YAML parsing, and the construction of a `Surface`."""

import itertools
import json
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml_rs

import formwright as fw
from benchmarks.measurement import FORMWRIGHT_EXECUTABLE, Metric, measure_call_seconds, measure_process_seconds
from benchmarks.tokens import SURFACES
from formwright.frontend.documents import parse_document

INTAKE = {"fieldTypes": ["text", "select", "boolean"], "features": {"showIf": False}, "maxFields": 7}

FIRST_SURFACE_SCRIPT = """
import time
from formwright import Surface
start = time.perf_counter()
Surface(field_types=["text", "select", "boolean"], max_fields=7).validator
print(time.perf_counter() - start)
"""


def collect_metrics() -> Iterator[Metric]:
    with TemporaryDirectory() as directory:
        yield from _measure_generate(Path(directory))
    yield from _measure_yaml()
    durations = [float(subprocess.check_output([sys.executable, "-c", FIRST_SURFACE_SCRIPT])) for _ in range(7)]
    yield Metric("First `Surface`, with its validator", statistics.median(durations) * 1e3, "ms", maximum=10)
    capabilities = SURFACES["intake"].capabilities
    duration = measure_call_seconds(lambda: fw.Surface(**capabilities))
    yield Metric("The same `Surface` again", duration * 1e6, "µs", maximum=10)


def _measure_generate(directory: Path) -> Iterator[Metric]:
    def write_config(**config: object) -> None:
        (directory / "formwright.yaml").write_text(yaml_rs.dumps(config))

    def remove_output() -> None:
        shutil.rmtree(directory / "generated", ignore_errors=True)

    def time_full_build(run_count: int, **config: object) -> float:
        write_config(**config)
        return measure_process_seconds([FORMWRIGHT_EXECUTABLE, "generate"], run_count, remove_output, cwd=directory)

    duration = time_full_build(3, surfaces={"default": {}, "intake": INTAKE})
    yield Metric("`generate`, 2 surfaces, all targets", duration, "s", maximum=1)
    check_duration = measure_process_seconds([FORMWRIGHT_EXECUTABLE, "generate", "--check"], cwd=directory)
    ratio = check_duration / measure_process_seconds([FORMWRIGHT_EXECUTABLE, "--version"])
    yield Metric("`generate --check`, 2 unchanged surfaces", ratio, "× `--version`", maximum=2)

    surfaces, max_fields = _create_distinct_surfaces(20), itertools.count(100)

    def edit_one_surface() -> None:
        write_config(surfaces=surfaces | {"s0": {"maxFields": next(max_fields)}})

    full_duration = time_full_build(3, surfaces=surfaces)
    yield Metric("`generate`, 20 surfaces", full_duration, "s")
    duration = measure_process_seconds([FORMWRIGHT_EXECUTABLE, "generate"], 3, edit_one_surface, cwd=directory)
    yield Metric("`generate` after editing 1 of 20 surfaces", duration / full_duration, "× all 20", maximum=0.2)

    (directory / "spec.yaml").write_text(yaml_rs.dumps(create_large_spec(300)))
    yield Metric("`generate`, 300 field types", time_full_build(1, spec="spec.yaml"), "s", maximum=3)


def _measure_yaml() -> Iterator[Metric]:
    options = [{"value": f"v{index}", "label": f"Option {index}"} for index in range(8)]
    fields = [{"id": f"f{index}", "type": "select", "label": "Question", "options": options} for index in range(2000)]
    form, surface = {"version": "1.2", "fields": fields}, fw.Surface()

    def time_validation(text: str, name: str) -> float:
        assert surface.validate(parse_document(text, name).data).success
        return measure_call_seconds(lambda: surface.validate(parse_document(text, name).data), 3)

    yaml_text, json_text = yaml_rs.dumps(form), json.dumps(form)
    # The two alternate, so that a change in the machine's speed affects both.
    rounds = [(time_validation(yaml_text, "form.yaml"), time_validation(json_text, "form.json")) for _ in range(5)]
    duration, json_duration = map(min, zip(*rounds, strict=True))
    yield Metric(f"Reading and validating a {len(yaml_text) // 1000} kB form as YAML", duration, "s", maximum=0.7)
    yield Metric("The same, against JSON", duration / json_duration, "×", maximum=2)


def _create_distinct_surfaces(count: int) -> dict[str, object]:
    """Return surfaces with all seven field types, then each combination of six, of five and so on."""
    types = list(fw.Surface().spec.field_types)
    combinations = (list(subset) for size in range(7, 0, -1) for subset in itertools.combinations(types, size))
    return {f"s{index}": {"fieldTypes": next(combinations), "maxFields": 5 + index} for index in range(count)}


def create_large_spec(type_count: int) -> dict[str, object]:
    field_types = {
        f"type{index}": {
            "guide": f"A number up to `limit{index}`.",
            "properties": {f"limit{index}": {"type": "integer", "minimum": index}},
            "answer": {"type": "integer", "maximum": {"from": f"limit{index}"}},
            "examples": [{"id": "a", "type": f"type{index}", "label": "A"}],
        }
        for index in range(type_count)
    }
    return {"name": "large", "version": "1.0.0", "extends": "formloom", "fieldTypes": field_types}
