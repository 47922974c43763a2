"""Check out a project's files at a git ref into a temporary directory, without modifying the repository."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from formwright.errors import FormwrightError
from formwright.frontend.documents import read_document
from formwright.project.config_path import CONFIG_NAME
from formwright.project.manifest import MANIFEST
from formwright.testing.sampling.shrinker import walk_members

# A spec or a template may be anywhere in the repository.
_SOURCE_PATHSPECS = (":/*.yaml", ":/*.yml", ":/*.j2")


@contextmanager
def check_out_reference(reference: str) -> Iterator[Path]:
    """Yield the path of `REF` or `REF:PATH`. `PATH` is relative to the repository root unless it starts with `./`."""
    ref, separator, path = reference.partition(":")
    try:
        working_prefix = _run_git("rev-parse", "--show-prefix").removesuffix("\n")
        tree_id = _run_git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{tree}}").strip()
    except FormwrightError as error:
        raise FormwrightError(f'"{reference}" is neither a path nor a git ref. {error}') from None
    with TemporaryDirectory() as temporary_directory:
        root, index_file = Path(temporary_directory, "tree"), str(Path(temporary_directory, "index"))

        def check_out_path(requested_path: Path, *pathspecs: str) -> Path:
            target = Path(os.path.normpath(requested_path))
            if not target.is_relative_to(root):
                raise FormwrightError(f"Reference {reference!r} resolves to a path outside the repository.")
            directory = (target.parent if target.suffix in (".json", ".yaml", ".yml") else target).relative_to(root)
            json_pathspec = f":/{(directory / '*.json').as_posix()}"
            names = _run_git("ls-files", "-z", "--", json_pathspec, *pathspecs, index_file=index_file)
            options = ("-z", "--stdin", "--force", f"--prefix={root}/")
            _run_git("checkout-index", *options, stdin=names, index_file=index_file)
            return target

        _run_git("read-tree", tree_id, index_file=index_file)
        is_from_root = separator and not path.startswith(("./", "../"))
        try:
            project_path = check_out_path(root / (path if is_from_root else working_prefix + path), *_SOURCE_PATHSPECS)
            config_path = project_path if project_path.suffix in (".yaml", ".yml") else project_path / CONFIG_NAME
            config = read_document(config_path).data if config_path.is_file() else None
            for _, value in walk_members(config):
                if isinstance(value, str) and value.endswith(".json"):
                    check_out_path(config_path.parent / value)
            output_name = config.get("out", "generated") if isinstance(config, dict) else "generated"
            # Committed output records what was released, so it takes precedence over recompiling the old spec.
            output_directory = check_out_path(config_path.parent / str(output_name))
            yield output_directory if (output_directory / MANIFEST).is_file() else project_path
        except FormwrightError as error:
            raise FormwrightError(str(error).replace(f"{root}{os.sep}", f"{ref}:").replace(str(root), ref)) from None


def _run_git(*arguments: str, stdin: str = "", index_file: str = "") -> str:
    environment = {**os.environ, "GIT_INDEX_FILE": index_file} if index_file else None
    try:
        process = subprocess.run(["git", *arguments], input=os.fsencode(stdin), capture_output=True, env=environment)
    except FileNotFoundError:
        raise FormwrightError("The git executable was not found on PATH.") from None
    if process.returncode:
        raise FormwrightError(f"git {arguments[0]} failed: {os.fsdecode(process.stderr).strip()}")
    return os.fsdecode(process.stdout)
