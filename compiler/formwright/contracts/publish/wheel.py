"""Build a reproducible wheel that contains its own copy of the runtime, and so does not depend on Formwright."""

import io
import keyword
import re
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Collection
from hashlib import sha256

from formwright.contracts.publish.package_files import (
    Files,
    add_directory_prefix,
    read_resources,
    render_template,
    select_directory,
)
from formwright.errors import FormwrightError

_RUNTIME_PATHS = ("runtime", "providers", "patterns", "errors.py", "limits.py", "json_values.py")
_RUNTIME_PACKAGE = "_formwright"
_IMPORT_PATTERN = re.compile(rb"^( *)from formwright\b", re.MULTILINE)
_JAVASCRIPT_SUFFIXES = (".js", ".ts")
_UNIX_SYSTEM_ID = 3
_FILE_MODE = 0o100644


def to_python_name(name: str) -> str:
    name = "_".join(filter(None, name.lower().replace("-", "_").split("_")))
    return f"{name}_" if keyword.iskeyword(name) else name


def build_wheel(name: str, version: str, surface_names: Collection[str], files: Files) -> tuple[str, bytes]:
    """Return the wheel's file name and content. `files` are the artifacts of the version."""
    package = to_python_name(name)
    modules = {surface_name: to_python_name(surface_name) for surface_name in surface_names}
    if len(set(modules.values())) < len(modules):
        raise FormwrightError(f"Two of the surfaces {', '.join(modules)} have the same Python module name. Rename one.")

    def relocate_imports(source: bytes) -> bytes:
        return _IMPORT_PATTERN.sub(rf"\1from {package}.{_RUNTIME_PACKAGE}".encode(), source)

    context = {"name": name.rstrip("-_"), "version": version, "package": package, "modules": modules}
    runtime_files = {path: relocate_imports(content) for path, content in read_resources(*_RUNTIME_PATHS).items()}
    package_files = {
        "__init__.py": render_template("package.py", **context),
        "py.typed": b"",
        **add_directory_prefix({"__init__.py": b"", **runtime_files}, _RUNTIME_PACKAGE),
    }
    for surface_name, module in modules.items():
        surface_files = {
            path: relocate_imports(content) if path.endswith(".py") else content
            for path, content in select_directory(files, surface_name).items()
            if not path.endswith(_JAVASCRIPT_SUFFIXES)
        }
        surface_files["__init__.py"] = render_template("surface.py", surface=surface_name, **context)
        package_files |= add_directory_prefix(surface_files, module)
    stem = f"{package.rstrip('_')}-{version}"
    metadata_files = {file_name: render_template(file_name, **context) for file_name in ("METADATA", "WHEEL")}
    entries = add_directory_prefix(package_files, package) | add_directory_prefix(metadata_files, f"{stem}.dist-info")
    record_path = f"{stem}.dist-info/RECORD"
    record_lines = [f"{path},sha256={_compute_digest(content)},{len(content)}\n" for path, content in entries.items()]
    entries[record_path] = "".join([*record_lines, f"{record_path},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", _write_zip(entries)


def _compute_digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")


def _write_zip(entries: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in entries.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = _UNIX_SYSTEM_ID, _FILE_MODE << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
