"""Write `SHA256SUMS` files in the format of `sha256sum`, and verify a registry against them."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from formwright.contracts.versions import INDEX_FILE, format_index, list_stored_versions, read_index
from formwright.errors import FormwrightError

CHECKSUMS_FILE = "SHA256SUMS"

_CHECKSUM_LINE_PATTERN = re.compile(r"^([0-9a-f]{64})  (.+)$", re.MULTILINE)
_MESSAGES_BY_CODE = {
    "changed": "The content differs from the published content.",
    "missing": "The path was published, but does not exist.",
    "unexpected": f"The file is not listed in {CHECKSUMS_FILE}.",
    "unlisted": f"The version is not listed in {INDEX_FILE}. Publish again to update the index.",
}


class IntegrityError(NamedTuple):
    path: Path
    code: Literal["changed", "missing", "unexpected", "unlisted"]

    def __str__(self) -> str:
        return f"{self.path}: error[{self.code}]: {_MESSAGES_BY_CODE[self.code]}"


def compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def format_checksums(files: Mapping[str, bytes]) -> bytes:
    return "".join(f"{compute_digest(files[name])}  {name}\n" for name in sorted(files)).encode()


def parse_checksums(content: bytes) -> dict[str, str]:
    text = content.decode(errors="replace").replace("\r\n", "\n")
    return {name: digest for digest, name in _CHECKSUM_LINE_PATTERN.findall(text)}


def verify_registry(path: Path) -> tuple[list[Path], list[IntegrityError]]:
    """Return the version directories in `path` (a registry, a package or a version), and their integrity errors."""
    target = path.resolve()
    root = next((parent for parent in (target, *target.parents[:2]) if (parent / INDEX_FILE).is_file()), target)
    is_version = (target / CHECKSUMS_FILE).is_file()
    if is_version and root == target:
        return [path], list(verify_version(path))
    index = read_index(root)
    indexed_digests = {root / name / str(version): digest for name in index for version, digest in index[name].items()}
    stored_directories = [
        package_directory / str(version)
        for package_directory in (target, *target.glob("[!.]*/"))
        for version in list_stored_versions(package_directory)
    ]
    digests = {
        path / directory.relative_to(target): indexed_digests.get(directory)
        for directory in (*indexed_digests, *([target] if is_version else stored_directories))
        if directory.is_relative_to(target)
    }
    if not digests:
        raise FormwrightError(f"Directory {path} contains no published version.")
    errors = [IntegrityError(directory, "unlisted") for directory, digest in digests.items() if digest is None]
    if index and root == target and (root / INDEX_FILE).read_text("utf-8") != format_index(index):
        errors.append(IntegrityError(path / INDEX_FILE, "changed"))
    errors += [error for directory, digest in digests.items() for error in verify_version(directory, digest)]
    return list(digests), errors


def verify_version(directory: Path, indexed_digest: str | None = None) -> Iterator[IntegrityError]:
    checksums_path = directory / CHECKSUMS_FILE
    if not checksums_path.is_file():
        yield IntegrityError(checksums_path if directory.is_dir() else directory, "missing")
        return
    content = checksums_path.read_bytes()
    if indexed_digest not in (None, compute_digest(content)):
        yield IntegrityError(checksums_path, "changed")
    # Paths come from the directory listing, so a tampered SHA256SUMS cannot cause a read outside `directory`.
    actual_paths = {path.relative_to(directory).as_posix(): path for path in directory.rglob("*") if path.is_file()}
    expected_digests = parse_checksums(content)
    for name in sorted({*actual_paths, *expected_digests} - {CHECKSUMS_FILE}):
        if name not in expected_digests or name not in actual_paths:
            yield IntegrityError(directory / name, "missing" if name in expected_digests else "unexpected")
        elif compute_digest(actual_paths[name].read_bytes()) != expected_digests[name]:
            yield IntegrityError(directory / name, "changed")
