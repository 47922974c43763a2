"""Build a reproducible npm tarball with ES modules, CommonJS modules and type declarations, without running Node."""

import gzip
import io
import tarfile
from collections.abc import Mapping, Sequence

from formwright.api.surface import Surface
from formwright.contracts.publish.commonjs import convert_to_commonjs
from formwright.contracts.publish.package_files import (
    Files,
    add_directory_prefix,
    read_resources,
    render_template,
    select_directory,
)
from formwright.contracts.releases import Release
from formwright.emit.artifacts import format_json
from formwright.emit.fixed_forms import emit_typescript_answer_types
from formwright.emit.templates import BUILT_IN_TEMPLATES, format_compact_json
from formwright.emit.typescript import emit_typescript_types
from formwright.json_values import JsonObject, get_json_type

_NPM_MTIME = 499162500
"""The modification time that npm gives to every packed file."""

# A surface's name starts with a letter, so these cannot conflict with its directory.
_WEB_DIRECTORY = "_web"
_COMMONJS_DIRECTORY = "_cjs"

_WEB_MODULES = ("store", "element", "react")
_REACT_PACKAGES = ("react", "react-dom")


def build_npm_tarball(
    name: str, version: str, release: Release, files: Files, providers: Sequence[str]
) -> tuple[str, bytes]:
    """Return the tarball's file name and content. `files` are the artifacts of the version."""
    name = name.lower()
    entries = {path: files[path] for path in ("CHANGELOG.md", "runtime.js", "runtime.d.ts")}
    web_files = select_directory(read_resources("generated/web"), "generated/web")
    web_files = {path: content for path, content in web_files.items() if path.startswith(("types/", *_WEB_MODULES))}
    entries |= add_directory_prefix(web_files, _WEB_DIRECTORY)
    # A surface with the name of a web module takes over that subpath, so each module has a second one.
    modules = {f"{prefix}{module}": f"{_WEB_DIRECTORY}/{module}" for module in _WEB_MODULES for prefix in ("", "_web/")}
    for surface_name, surface in release.surfaces.items():
        surface_files = {
            path: content
            for path, content in select_directory(files, surface_name).items()
            if path.endswith(".d.ts") or not path.endswith((".py", ".ts"))
        }
        surface_files |= _emit_surface_module(surface, providers)
        modules[surface_name] = f"{surface_name}/index"
        for form_name, form in release.fixed_forms[surface_name].items():
            surface_files |= _emit_form_module(surface, form_name, form)
            modules[f"{surface_name}/forms/{form_name}"] = f"{surface_name}/forms/{form_name}"
        entries |= add_directory_prefix(surface_files, surface_name)
    entries |= add_directory_prefix(_convert_modules(entries), _COMMONJS_DIRECTORY)
    entries["package.json"] = format_json(_build_manifest(name, version, modules)).encode()
    entries["README.md"] = render_template("README.md", name=name, surfaces=list(release.surfaces))
    return f"{name}-{version}.tgz", _write_tarball(add_directory_prefix(entries, "package"))


def _build_manifest(name: str, version: str, modules: Mapping[str, str]) -> JsonObject:
    exports = {
        f"./{subpath}": {
            condition: {"types": f"{root}/{path}.d.ts", "default": f"{root}/{path}.js"}
            for condition, root in (("require", f"./{_COMMONJS_DIRECTORY}"), ("default", "."))
        }
        for subpath, path in modules.items()
    }
    return {
        "name": name,
        "version": version,
        "description": f"Validators, types, schemas, prompts, tools and a renderer for the {name} forms.",
        "type": "module",
        "sideEffects": False,
        "exports": exports | {"./*": "./*"},
        # TypeScript ignores `exports` under `moduleResolution: node10`.
        "typesVersions": {"*": {subpath: [f"{path}.d.ts"] for subpath, path in modules.items()}},
        "peerDependencies": dict.fromkeys(_REACT_PACKAGES, ">=18"),
        "peerDependenciesMeta": {package: {"optional": True} for package in _REACT_PACKAGES},
    }


def _convert_modules(entries: Files) -> dict[str, bytes]:
    """Return CommonJS copies of the modules in `entries`. The same declarations describe both formats."""
    scripts = {path: convert_to_commonjs(entries[path].decode()).encode() for path in entries if path.endswith(".js")}
    declarations = {path: content for path, content in entries.items() if path.endswith(".d.ts")}
    return scripts | declarations | {"package.json": format_json({"type": "commonjs", "sideEffects": False}).encode()}


def _emit_surface_module(surface: Surface, providers: Sequence[str]) -> dict[str, bytes]:
    """Emit the exports of the built-in `index.ts`, because a host's template may declare others."""
    spec, parameters = surface.spec, surface.parameters
    tools = {provider: surface.tool(provider) for provider in providers}
    constants = {
        "FIELD_TYPES": (list(spec.field_types), f"readonly {format_compact_json(list(spec.field_types))}"),
        "TOOL_NAME": (spec.tool_name, format_compact_json(spec.tool_name)),
        "TOOL_DESCRIPTION": (spec.tool_description, format_compact_json(spec.tool_description)),
        "SYSTEM_PROMPT": (surface.system_prompt, "string"),
        "TEXT_PROMPT": (surface.text_prompt, "string"),
        "PARAMETERS": (parameters, _infer_type(parameters)),
        "TOOLS": (tools, _infer_type(tools, parameters)),
    }
    script = declarations = 'export * from "./validator.js";\n'
    declarations += emit_typescript_types(spec, BUILT_IN_TEMPLATES)
    for name, (value, type_expression) in constants.items():
        script += f"export const {name} = {format_compact_json(value)};\n"
        declarations += f"export declare const {name}: {type_expression};\n"
    return {"index.js": script.encode(), "index.d.ts": declarations.encode()}


def _infer_type(value: object, parameters: JsonObject | None = None) -> str:
    """Return the type of the JSON `value`, with the literal `type` members that provider SDKs require."""
    if parameters is not None and value == parameters:
        return "typeof PARAMETERS"
    if isinstance(value, list):
        return f"({' | '.join(dict.fromkeys(_infer_type(item, parameters) for item in value)) or 'never'})[]"
    if isinstance(value, dict):
        member_types = {key: _infer_type(member, parameters) for key, member in value.items()}
        if isinstance(value.get("type"), str):
            member_types["type"] = format_compact_json(value["type"])
        return f"{{ {'; '.join(f'{format_compact_json(key)}: {text}' for key, text in member_types.items())} }}"
    return get_json_type(value)


def _emit_form_module(surface: Surface, name: str, form: JsonObject) -> dict[str, bytes]:
    answer_types = emit_typescript_answer_types(name, surface.questionnaire(form).questions, BUILT_IN_TEMPLATES)
    # In an object literal, a `__proto__` key would set the prototype.
    script = f"export const FORM = JSON.parse({format_compact_json(format_compact_json(form))});\n"
    declarations = f'export declare const FORM: import("../index.js").{surface.spec.form.name};\n{answer_types}'
    return {f"forms/{name}.js": script.encode(), f"forms/{name}.d.ts": declarations.encode()}


def _write_tarball(entries: Files) -> bytes:
    buffer = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=buffer, mode="wb", mtime=0, compresslevel=6) as stream,
        tarfile.open(fileobj=stream, mode="w") as archive,
    ):
        for path, content in sorted(entries.items()):
            entry = tarfile.TarInfo(path)
            entry.size, entry.mtime = len(content), _NPM_MTIME
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()
