"""Define the commands `vectors`, `diff`, `publish` and `verify`."""

from dataclasses import replace
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

import click

from formwright.contracts.diff.changes import get_required_bump
from formwright.contracts.diff.release_diff import compare_releases
from formwright.contracts.diff.report import REPORT_FORMATTERS, format_summary
from formwright.contracts.publish import checksums
from formwright.contracts.releases import Release, load_release
from formwright.contracts.vectors import DEFAULT_RANDOM_FORM_COUNT, generate_vector_lines
from formwright.project.config import load_project
from formwright.project.config_path import CONFIG_NAME


def _print_warning(message: str) -> None:
    click.echo(f"warning: {message}", err=True)


@click.command()
@click.argument("source", required=False)
@click.option("--seed", default=0, show_default=True, help="The seed of the random forms.")
@click.option(
    "--count",
    default=DEFAULT_RANDOM_FORM_COUNT,
    show_default=True,
    type=click.IntRange(0),
    help="Random forms per surface.",
)
@click.option("--out", "-o", type=click.File("wb", atomic=True), default="-", help="The output file.")
def vectors(source: str | None, seed: int, count: int, out: BinaryIO) -> None:
    """Print test cases for any language, as JSON Lines.

    The cases are forms, answers and visible fields, each with its expected result. SOURCE is one surface's directory,
    or anything that `diff` accepts; the default is every surface of the current project.

    \b
    Example:
      formwright vectors generated/intake --out vectors.jsonl
    """
    release = load_release(source) if source else Release.from_project(load_project())
    for name, surface in release.surfaces.items():
        out.writelines(generate_vector_lines(name, surface, seed, count, _print_warning))


@click.command()
@click.argument("old")
@click.argument("new")
@click.option(
    "--format", "report_format", type=click.Choice(list(REPORT_FORMATTERS)), default="text", help="The report's format."
)
def diff(old: str, new: str, report_format: str) -> None:
    """List the changes between two releases. Exits with 1 on a breaking change.

    OLD and NEW are each an output directory, a surface's directory, a project directory, a published version, a
    published package (for its latest version), or a git ref, as REF or REF:PATH.

    \b
    Examples:
      formwright diff origin/main .
      formwright diff registry/acme/1.0.0 generated --format markdown
    """
    changes = compare_releases(load_release(old), load_release(new))
    click.echo(REPORT_FORMATTERS[report_format](changes).encode(), nl=False)
    raise SystemExit(get_required_bump(changes) == "major")


def _validate_base_url(context: click.Context, parameter: click.Parameter, url: str | None) -> str | None:
    if url is not None and (urlsplit(url).scheme not in ("http", "https") or set(url) & set(" ?#")):
        raise click.BadParameter(f"Invalid URL {url!r}: expected http or https, with no query or fragment.")
    return url


@click.command()
@click.option(
    "--to", "root", required=True, type=click.Path(file_okay=False, path_type=Path), help="The registry directory."
)
@click.option("--version", help="Such as 1.0.0.  [default: the project's, or else its spec's]")
@click.option(
    "--base-url", callback=_validate_base_url, help="The registry's public URL.  [default: the project's baseUrl]"
)
@click.option("--config", "-c", type=click.Path(path_type=Path), help=f"The project's {CONFIG_NAME}, or its directory.")
def publish(root: Path, version: str | None, base_url: str | None, config: Path | None) -> None:
    """Add an immutable version, with its packages, to a registry.

    Exits with 1 if the version exists with other content, or is an insufficient bump for the changes.

    \b
    Example:
      formwright publish --to registry --version 1.0.0
    """
    from formwright.contracts.publish import registry

    project = load_project(config)
    project = replace(project, version=project.version if version is None else version)
    try:
        directory, is_new, changes, warnings = registry.publish_project(
            replace(project, base_url=base_url or project.base_url), root
        )
    except registry.PublishRejectedError as error:
        click.echo(f"{error}\nNothing was published.", err=True)
        raise SystemExit(1) from None
    for message in warnings:
        _print_warning(message)
    if not is_new:
        click.echo(f"{directory} is already published with the same content.")
        return
    packages = [f"  {path}" for path in (*directory.glob("*.whl"), *directory.glob("*.tgz"))]
    click.echo("\n".join([*([format_summary(changes)] if changes else []), f"Published {directory}", *packages]))


@click.command()
@click.argument("directory", type=click.Path(exists=True, file_okay=False, path_type=Path))
def verify(directory: Path) -> None:
    """Find published files that were changed, removed or added. Exits with 1 if there are any.

    DIRECTORY is a registry, one package in it, or one version.

    \b
    Example:
      formwright verify registry
    """
    versions, errors = checksums.verify_registry(directory)
    for error in errors:
        click.echo(error)
    click.echo(f"Versions checked: {len(versions)}. Problems: {len(errors)}.", err=bool(errors))
    raise SystemExit(bool(errors))
