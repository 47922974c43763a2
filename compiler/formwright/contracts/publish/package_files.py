"""Collect the files that go into a package: a surface's artifacts, Formwright's own files, and rendered templates."""

from collections.abc import Iterator, Mapping
from importlib.resources import files as get_package_root
from importlib.resources.abc import Traversable

from jinja2 import StrictUndefined, Template

Files = Mapping[str, bytes]
"""File contents by relative POSIX path."""


def select_directory(files: Files, directory: str) -> dict[str, bytes]:
    prefix = f"{directory}/"
    return {path.removeprefix(prefix): content for path, content in files.items() if path.startswith(prefix)}


def add_directory_prefix(files: Files, directory: str) -> dict[str, bytes]:
    return {f"{directory}/{path}": content for path, content in files.items()}


def read_resources(*paths: str) -> dict[str, bytes]:
    """Return the files at or below `paths` in the `formwright` package, with LF line endings and in sorted order."""

    def walk_files(path: str, resource: Traversable) -> Iterator[tuple[str, bytes]]:
        if resource.is_file():
            yield path, resource.read_text("utf-8").encode()
        elif resource.name != "__pycache__":
            for child in resource.iterdir():
                yield from walk_files(f"{path}/{child.name}", child)

    root = get_package_root("formwright")
    return dict(sorted(entry for path in paths for entry in walk_files(path, root.joinpath(path))))


def render_template(template_name: str, /, **context: object) -> bytes:
    """Render without escaping: `context` has only names and versions, which are validated."""
    [source] = read_resources(f"templates/publish/{template_name}.j2").values()
    template = Template(source.decode(), undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True)
    text: str = template.render(context)
    return text.encode()
