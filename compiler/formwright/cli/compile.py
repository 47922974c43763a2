"""Define the `init` and `generate` commands."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from formwright.cli.reporting import FORMATS, format_diagnostic
from formwright.errors import CompileError, Diagnostic, FormwrightError, Location
from formwright.project.config_path import CONFIG_NAME
from formwright.project.digests import PROJECT_RECORD
from formwright.project.generation import GenerationResult, generate_output

_DIFFERENCE_MESSAGES = {
    "missing": "This generated file is missing.",
    "changed": "This file differs from the generated content.",
    "leftover": "This file is no longer generated.",
    "foreign": "This file has the path of a generated file, but is not listed in the manifest.",
}


@click.command()
@click.argument("directory", type=click.Path(file_okay=False, path_type=Path), default=Path())
def init(directory: Path) -> None:
    """Start a project: formwright.yaml and a spec to extend.

    \b
    Example:
      formwright init && formwright generate
    """
    from importlib.resources import files

    package = files("formwright")
    sources_by_path = {directory / name: package / "templates" / "init" / name for name in (CONFIG_NAME, "forms.yaml")}
    if existing_paths := [str(path) for path in sources_by_path if path.exists()]:
        raise FormwrightError(f"Nothing was written, because {' and '.join(existing_paths)} would be overwritten.")
    for name in ("config.schema.json", "spec.schema.json"):
        sources_by_path[directory / ".formwright" / name] = package / "spec" / name
    for path, source in sources_by_path.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.read_bytes())
        click.echo(f"Wrote {path}")
    click.echo('Next, run "formwright generate".')


@click.command()
@click.option("--config", "-c", type=click.Path(path_type=Path), help=f"The project's {CONFIG_NAME}, or its directory.")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the generated files are stale.")
@click.option("--watch", is_flag=True, help="Rebuild whenever the config, a spec, a form or a template changes.")
@click.option("--format", "output_format", type=click.Choice(FORMATS), default="text", help="The diagnostics format.")
def generate(config: Path | None, check: bool, watch: bool, output_format: str) -> None:
    """Compile the spec into schemas, prompts, tools, types and validators.

    With no formwright.yaml, the default surface is built into ./generated.

    \b
    Examples:
      formwright generate
      formwright generate --check --format github
    """
    if not watch:
        raise SystemExit(0 if _run_generation(config, check, output_format, []) else 1)
    from formwright.project.watch import wait_for_change

    with suppress(KeyboardInterrupt):
        while True:
            sources: list[Path] = []
            start_time_ns = time.time_ns()
            try:
                _run_generation(config, check, output_format, sources)
            except (FormwrightError, OSError) as error:
                if not sources:
                    raise
                click.echo(f"Error: {error}", err=True)
            click.echo("Watching for changes. Press Ctrl+C to stop.", err=True)
            wait_for_change(sources, start_time_ns)


def _run_generation(config: Path | None, check: bool, output_format: str, sources: list[Path]) -> bool:
    """Generate or check the output, print the result, and return whether there were no findings."""
    try:
        result = generate_output(config, check, sources)
    except CompileError as error:
        _print_diagnostics(error.diagnostics, output_format)
        click.echo(f"{_format_count(len(error.diagnostics), 'error')}; nothing was written.", err=True)
        return False
    for name, unit in result.units.items():
        for warning in unit.warnings:
            click.echo(f"warning: {name}: {warning}", err=True)
    if check:
        _print_differences(result, output_format)
        return not result.differences
    click.echo("\n".join(_iter_summary_lines(result)), err=output_format == "json")
    return True


def _print_differences(result: GenerationResult, output_format: str) -> None:
    for difference in result.differences:
        diagnostic = Diagnostic(Location(str(difference.path)), difference.kind, _DIFFERENCE_MESSAGES[difference.kind])
        _print_diagnostics([diagnostic], output_format)
        if output_format == "text" and difference.kind == "changed":
            click.echo(difference.format_diff())
    if result.differences:
        click.echo(f'{_format_count(len(result.differences), "stale file")}. Run "formwright generate".', err=True)
    else:
        click.echo(f"{result.output_directory} is up to date.", err=output_format == "json")


def _print_diagnostics(diagnostics: Iterable[Diagnostic], output_format: str) -> None:
    for diagnostic in diagnostics:
        click.echo(format_diagnostic(diagnostic, output_format), err=output_format == "text")


def _iter_summary_lines(result: GenerationResult) -> Iterator[str]:
    for name in result.units:
        if artifacts := result.rebuilt_surfaces.get(name):
            from formwright.project.tokens import estimate_request_tokens

            prompt_tokens, tool_tokens = estimate_request_tokens(artifacts)
            yield (
                f"{result.output_directory / name}: about {prompt_tokens + tool_tokens:,} tokens a request "
                f"({prompt_tokens:,} prompt + {tool_tokens:,} tool)"
            )
            yield "  " + " ".join(dict.fromkeys("".join(path.partition("/")[:2]) for path in artifacts.files))
        elif name != PROJECT_RECORD:
            yield f"{result.output_directory / name}: up to date"
    removed_count = sum(difference.kind == "leftover" for difference in result.differences)
    written_count = len(result.differences) - removed_count
    unchanged_count = sum(len(unit.files) for unit in result.units.values()) - written_count
    yield f"{_format_count(written_count, 'file')} written, {unchanged_count} unchanged, {removed_count} removed."


def _format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
