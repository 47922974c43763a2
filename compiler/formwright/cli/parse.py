"""Implement `formwright parse`, which prints the form in model output, or the errors."""

from pathlib import Path
from typing import BinaryIO

import click
import orjson

from formwright.api.surface import Surface
from formwright.limits import MAX_BYTES


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--surface",
    "surface_directory",
    type=click.Path(path_type=Path),
    help="A surface's directory, such as generated/intake.",
)
@click.option("--spec", help="A built-in spec or a spec file, not narrowed.  [default: formloom]")
@click.option("--lenient", is_flag=True, help="Leave out what the surface does not allow, with a warning.")
@click.option("--finish-reason", help="The provider's stop reason, such as `length`.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON, also when there is no form.")
def parse(
    file: BinaryIO,
    surface_directory: Path | None,
    spec: str | None,
    lenient: bool,
    finish_reason: str | None,
    as_json: bool,
) -> None:
    """Find, repair and validate the form in a model's output.

    Reads FILE or standard input: JSON, text, or a provider's whole response. Prints the form, with repairs and warnings
    on standard error. If there is no valid form, prints the errors there and exits with 1.

    \b
    Example:
      formwright parse reply.txt --surface generated/intake > form.json
    """
    if surface_directory and spec:
        raise click.UsageError("--surface and --spec are mutually exclusive: a surface includes its spec.")
    surface = Surface.load(surface_directory) if surface_directory else Surface(spec=spec or "formloom")
    result = surface.parse(file.read(MAX_BYTES + 1), "lenient" if lenient else "strict", finish_reason)
    problems = {"repair": result.repairs, "warning": result.warnings, "error": result.errors}
    if as_json:
        _print_json(result.to_dict() | {"dropped_fields": result.dropped_fields, "tool_call_id": result.tool_call_id})
    else:
        for kind in problems:
            for problem in problems[kind]:
                click.echo(f"{kind}[{problem.code}]: {problem}", err=True)
        if result.success:
            _print_json(result.form)
    raise SystemExit(0 if result.success else 1)


def _print_json(data: object) -> None:
    click.echo(orjson.dumps(data, option=orjson.OPT_INDENT_2))
