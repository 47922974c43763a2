"""Provide the assertions with which a host tests its own code against its project."""

import asyncio
import codecs
import copy
import inspect
from collections.abc import Callable, Iterator
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self

from formwright.api.surface import Surface
from formwright.contracts.coverage import list_covering_forms
from formwright.contracts.releases import Release
from formwright.emit.templates import format_compact_json
from formwright.errors import FormwrightError
from formwright.extras import require_extra
from formwright.json_values import JsonObject
from formwright.project.build import Build, build_project
from formwright.project.config import load_project
from formwright.project.config_path import CONFIG_NAME
from formwright.project.output import compare_output


class Contract:
    def __init__(self, config: str | PathLike[str]) -> None:
        """`config` is the path of a project's `formwright.yaml`, or of its directory."""
        self._project_directory = Path(config) if Path(config).is_dir() else Path(config).parent
        self._project = load_project(Path(config))

    @classmethod
    def find_nearest(cls, path: Path) -> Self:
        """Load the project in the nearest parent directory of `path`."""
        for directory in path.parents:
            if (directory / CONFIG_NAME).is_file():
                return cls(directory)
        raise FormwrightError(f"No parent directory of {path} contains {CONFIG_NAME}. Use Contract(config).")

    @cached_property
    def _build(self) -> Build:
        return build_project(self._project)

    @cached_property
    def _release(self) -> Release:
        return Release.from_build(self._build)

    def surface(self, name: str) -> Surface:
        """Return the surface as compiled from the current spec, even if the generated files are stale."""
        return self._release.get_surface(name)

    def assert_fresh(self) -> None:
        __tracebackhide__ = True
        if differences := compare_output(self._project.out, self._build.files):
            lines = [f"{difference.kind}: {difference.path}" for difference in differences]
            lines += [difference.format_diff() for difference in differences if difference.kind == "changed"][:1]
            raise AssertionError("\n".join(['Generated files are stale. Run "formwright generate".', *lines]))

    def assert_handles(self, surface: str, handler: Callable[[JsonObject], object]) -> None:
        """Call `handler` with covering forms, then with random forms. It fails if it raises or returns False."""
        __tracebackhide__ = True
        with require_extra("testing"):
            from hypothesis import HealthCheck, given, settings

        from formwright.testing import forms

        def call_handler(form: JsonObject) -> None:
            __tracebackhide__ = True
            try:
                result = handler(copy.deepcopy(form))
                if (asyncio.run(result) if inspect.iscoroutine(result) else result) is False:
                    raise AssertionError(f"The handler {handler!r} returned False.")
            except Exception as error:
                error.add_note(f'The surface "{surface}" allows this form: {format_compact_json(form)}')
                raise

        for form in list_covering_forms(self.surface(surface)):
            call_handler(form)
        apply_settings = settings(deadline=None, report_multiple_bugs=False, suppress_health_check=list(HealthCheck))
        apply_settings(given(forms(self.surface(surface)))(call_handler))()

    def assert_parses(self, surface: str, pattern: str) -> None:
        """Parse each file that the glob `pattern` matches in the project directory, or each line of a `.jsonl` file."""
        __tracebackhide__ = True
        paths = sorted(path for path in self._project_directory.glob(pattern) if path.is_file())
        results = [
            (name, self.surface(surface).parse(output)) for path in paths for name, output in _read_outputs(path)
        ]
        if not results:
            raise AssertionError(f"No recorded output matches the pattern {pattern!r} in {self._project_directory}.")
        if errors := [f"{name}: {error}" for name, result in results for error in result.errors]:
            raise AssertionError("\n".join([f'Recorded outputs do not parse on the surface "{surface}":', *errors]))


def _read_outputs(path: Path) -> Iterator[tuple[str, bytes]]:
    content = path.read_bytes()
    if path.suffix.lower() != ".jsonl":
        yield str(path), content
    else:
        lines = enumerate(content.removeprefix(codecs.BOM_UTF8).splitlines(), 1)
        yield from ((f"{path}:{line_number}", line) for line_number, line in lines if line.strip())
