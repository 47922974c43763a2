"""Read and format `manifest.json`, which lists the generated files of an output directory."""

import json
from pathlib import Path

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
_RECOVERY_HINT = "Restore it, or delete the output directory."


def format_manifest(manifest: JsonObject) -> str:
    return json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"


def read_normalized_text(path: Path) -> str:
    """Read `path` without its byte order mark and with LF line endings, which a checkout on Windows may change."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


def read_manifest(output_directory: Path) -> JsonObject:
    """Return the manifest of `output_directory`, or {} if it has none that Formwright wrote."""
    path = output_directory / MANIFEST
    if not path.is_file():
        return {}
    try:
        manifest = json.loads(read_normalized_text(path))
    except (ValueError, RecursionError) as error:
        raise FormwrightError(f"{path} is not valid JSON ({error}). {_RECOVERY_HINT}") from error
    if not isinstance(manifest, dict) or manifest.get("generator") != "formwright":
        return {}
    if manifest.get("format") != MANIFEST_FORMAT:
        raise FormwrightError(
            f"{path} has format {manifest.get('format')!r}, and was written by a newer Formwright. Upgrade Formwright."
        )
    if not _are_contained_paths(manifest.get("files"), output_directory.resolve()):
        raise FormwrightError(f"{path} lists files outside {output_directory}. {_RECOVERY_HINT}")
    return manifest


def read_manifest_files(output_directory: Path) -> list[str]:
    """Return the relative paths of the generated files in `output_directory`, with the manifest last."""
    manifest = read_manifest(output_directory)
    return [*manifest["files"], MANIFEST] if manifest else []


def _are_contained_paths(names: object, root: Path) -> bool:
    if not isinstance(names, list) or not all(isinstance(name, str) and ".." not in Path(name).parts for name in names):
        return False
    return all(directory.resolve().is_relative_to(root) for directory in {(root / name).parent for name in names})
