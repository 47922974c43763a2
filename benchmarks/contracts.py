"""Time `diff`, `publish`, `verify` and `vectors` as processes, and the library functions that they call."""

import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml_rs

import formwright as fw
from benchmarks.compiler import create_large_spec
from benchmarks.measurement import (
    FORMWRIGHT_EXECUTABLE,
    REPOSITORY_ROOT,
    Metric,
    measure_call_seconds,
    measure_process_seconds,
)
from formwright.contracts.diff.release_diff import compare_surfaces
from formwright.contracts.vectors import generate_vector_lines
from formwright.testing.sampling.choice_source import SeededChoiceSource
from formwright.testing.sampling.forms import sample_form


def collect_metrics() -> Iterator[Metric]:
    with TemporaryDirectory() as temporary_directory:
        yield from _measure_commands(
            Path(shutil.copytree(REPOSITORY_ROOT / "examples/host-repo", Path(temporary_directory, "host")))
        )
        yield _measure_large_publish(Path(temporary_directory))
    yield from _measure_library()


def _measure_commands(host: Path) -> Iterator[Metric]:
    def time_command(name: str, *arguments: str, status: int = 0, maximum: float | None = None) -> Metric:
        def restore_registry() -> None:
            shutil.rmtree(host / "registry", ignore_errors=True)
            shutil.copytree(host / "first", host / "registry")

        command = [FORMWRIGHT_EXECUTABLE, *arguments]
        restore_registry()
        assert subprocess.run(command, cwd=host, capture_output=True).returncode == status
        return Metric(name, measure_process_seconds(command, 5, restore_registry, cwd=host, check=False), "s", maximum)

    subprocess.run([FORMWRIGHT_EXECUTABLE, "publish", "--to", "first"], cwd=host, check=True, capture_output=True)
    config = host / "formwright.yaml"
    config.write_text(config.read_text().replace("select, date]", "select]").replace("maxFields: 7", "maxFields: 6"))
    subprocess.run([FORMWRIGHT_EXECUTABLE, "generate"], cwd=host, check=True, capture_output=True)
    yield time_command(
        "diff, a published version with the output directory", "diff", "first", "generated", status=1, maximum=3
    )
    yield time_command("diff, a published version with the spec", "diff", "first", ".", status=1, maximum=3)
    yield time_command("publish, a second version", "publish", "--to", "registry", "--version", "2.0.0", maximum=3)
    yield time_command("verify, one version", "verify", "registry")
    yield time_command("vectors, two surfaces", "vectors", "generated")


def _measure_large_publish(directory: Path) -> Metric:
    (directory / "spec.yaml").write_text(yaml_rs.dumps(create_large_spec(300)))
    (directory / "formwright.yaml").write_text("spec: spec.yaml\n")
    remove_registry = partial(shutil.rmtree, directory / "registry", ignore_errors=True)
    duration = measure_process_seconds(
        [FORMWRIGHT_EXECUTABLE, "publish", "--to", "registry"], 3, remove_registry, cwd=directory
    )
    return Metric("publish, 300 field types", duration, "s", maximum=5)


def _measure_library() -> Iterator[Metric]:
    rich, seeds = fw.Surface(spec="rich"), count()
    for name, new in (
        ("the rich surface with itself", rich),
        ("the rich surface with the default one", fw.Surface()),
        ("with a witness of 2,000 fields", fw.Surface(spec="rich", max_fields=1999)),
    ):
        yield Metric(
            f"Compare {name}", measure_call_seconds(partial(compare_surfaces, rich, new), round_count=3) * 1e3, "ms"
        )
    vectors_seconds = measure_call_seconds(lambda: list(generate_vector_lines("rich", rich)), round_count=1)
    yield Metric("Vectors for the rich surface", vectors_seconds * 1e3, "ms")
    sample_seconds = measure_call_seconds(lambda: sample_form(rich, SeededChoiceSource(next(seeds))))
    yield Metric("Sample one rich form", sample_seconds * 1e3, "ms")
