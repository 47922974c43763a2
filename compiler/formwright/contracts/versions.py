"""Parse version numbers, and read and write a registry's `index.json`."""

import re
from pathlib import Path
from typing import Literal, NamedTuple, Self

import orjson

from formwright.emit.artifacts import format_json
from formwright.errors import FormwrightError
from formwright.json_values import JsonObject

Bump = Literal["none", "patch", "minor", "major"]

BUMPS: tuple[Bump, ...] = ("none", "patch", "minor", "major")
INDEX_FILE = "index.json"
INDEX_FORMAT = 1

_VERSION_PATTERN = re.compile(r"\.".join(["(0|[1-9][0-9]{0,14})"] * 3))
_PACKAGE_NAME_PATTERN = re.compile("[A-Za-z][A-Za-z0-9_-]*")


class Version(NamedTuple):
    major: int
    minor: int
    patch: int

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _VERSION_PATTERN.fullmatch(text)):
            raise FormwrightError(f"Invalid version {text!r}: expected MAJOR.MINOR.PATCH, such as 1.0.0.")
        return cls(*map(int, match.groups()))

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"

    def apply_bump(self, bump: Bump) -> "Version":
        """Return the lowest version that allows `bump`. Below 1.0.0, a major bump increments `minor`, as in npm."""
        if bump == "major":
            return Version(self.major + 1, 0, 0) if self.major else Version(0, self.minor + 1, 0)
        if bump == "minor" and self.major:
            return Version(self.major, self.minor + 1, 0)
        return self._replace(patch=self.patch + 1)


RegistryIndex = dict[str, dict[Version, str]]
"""The SHA-256 digest of each version's `SHA256SUMS`, by package name and version."""


def read_index(registry_root: Path) -> RegistryIndex:
    """Return the index of `registry_root`, or an empty index if the file does not exist."""
    path = registry_root / INDEX_FILE
    if not path.exists():
        return {}
    try:
        data = orjson.loads(path.read_text("utf-8-sig"))
        if data["format"] <= INDEX_FORMAT:
            return {name: _parse_package_entry(name, entry) for name, entry in data["names"].items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise FormwrightError(f"Index {path} is corrupt or was not written by Formwright: {error!r}.") from error
    raise FormwrightError(
        f"Index {path} has format {data['format']}, but the highest supported format is {INDEX_FORMAT}. "
        "Upgrade Formwright."
    )


def _parse_package_entry(name: str, entry: JsonObject) -> dict[Version, str]:
    if not _PACKAGE_NAME_PATTERN.fullmatch(name):
        raise ValueError(f"Invalid package name {name!r}: expected a match for {_PACKAGE_NAME_PATTERN.pattern}")
    return {Version.parse(version): digests["sha256"] for version, digests in entry["versions"].items()}


def list_stored_versions(package_directory: Path) -> list[Version]:
    """Return the versions that exist in `package_directory`, whether or not the index lists them."""
    names = (path.name for path in package_directory.glob("*"))
    return sorted(Version.parse(name) for name in names if _VERSION_PATTERN.fullmatch(name))


def format_index(index: RegistryIndex) -> str:
    packages = {
        name: {
            "latest": str(max(digests)),
            "versions": {str(version): {"sha256": digests[version]} for version in sorted(digests)},
        }
        for name, digests in sorted(index.items())
        if digests
    }
    return format_json({"format": INDEX_FORMAT, "names": packages})
