"""Emit all files of one surface, as a mapping from relative path to text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import orjson

from formwright.emit.dialects.enforcement import Enforcement
from formwright.emit.fixed_forms import FixedForm, emit_python_form, emit_typescript_form, get_module_name
from formwright.emit.prompts import render_prompts
from formwright.emit.pydantic_models import emit_pydantic_models
from formwright.emit.reference import emit_reference_page
from formwright.emit.surface_file import SurfaceFile
from formwright.emit.templates import Templates
from formwright.emit.tools import emit_compact_tools, emit_provider_files, summarize_enforcement
from formwright.emit.typescript import emit_typescript_module
from formwright.emit.validators import emit_javascript_validator, emit_python_validator, emit_validator_types
from formwright.emit.validators.lowering import lower_valid_spec
from formwright.ir.model import Capabilities, Spec
from formwright.ir.narrowing import narrow_spec
from formwright.providers import PROVIDERS
from formwright.runtime.schema import emit_exact_schema

TARGETS = ("schema", "prompts", "tools", "python", "typescript", "validators", "reference")


class Artifacts(NamedTuple):
    spec: Spec
    """The narrowed spec."""
    prompts: dict[str, str]
    files: dict[str, str]
    warnings: list[str]


def emit_surface_artifacts(
    source: Spec,
    capabilities: Capabilities,
    templates: Templates,
    targets: Collection[str] = TARGETS,
    providers: Sequence[str] = PROVIDERS,
    forms: Mapping[str, FixedForm] | None = None,
) -> Artifacts:
    spec = narrow_spec(source, capabilities)
    prompts = render_prompts(spec, source, templates)
    enforcement = summarize_enforcement(spec, providers) if "tools" in targets or "reference" in targets else []
    files = {"surface.json": format_json(SurfaceFile(source, capabilities, prompts).to_json())}
    if "schema" in targets:
        files["schema.json"] = format_json(emit_exact_schema(spec))
    if "prompts" in targets:
        files |= {"prompt.md": prompts["system"], "prompt.text.md": prompts["text"]}
    if "tools" in targets:
        files |= {path: format_json(data) for path, data in emit_provider_files(spec, enforcement).items()}
    if "python" in targets:
        files["models.py"] = emit_pydantic_models(spec, templates)
    if "typescript" in targets:
        files["index.ts"] = emit_typescript_module(spec, prompts, emit_compact_tools(spec, providers), templates)
    if "validators" in targets:
        program = lower_valid_spec(spec)
        files["validator.py"] = emit_python_validator(spec, program=program)
        files["validator.js"] = emit_javascript_validator(spec, program=program)
        files["validator.d.ts"] = emit_validator_types(
            spec, types_path="./index.js" if "typescript" in targets else None
        )
    if "reference" in targets:
        files["reference.md"] = emit_reference_page(spec, enforcement, templates)
    for name, fixed_form in (forms or {}).items():
        files[f"forms/{name}.json"] = format_json(fixed_form.form)
        if "python" in targets:
            files[f"forms/{get_module_name(name)}.py"] = emit_python_form(name, fixed_form, templates)
        if "typescript" in targets:
            files[f"forms/{name}.ts"] = emit_typescript_form(name, fixed_form, templates)
    return Artifacts(spec, prompts, files, list(_iter_warnings(enforcement)) if "tools" in targets else [])


def _iter_warnings(enforcement: Sequence[Enforcement]) -> Iterator[str]:
    for row in enforcement:
        if row.error:
            yield row.error
        elif row.omits_groups:
            providers = " and ".join(row.providers)
            yield f"The strict schemas of {providers} omit groups, which would exceed their budgets."


def format_json(data: object) -> str:
    """Serialize `data` with indentation, preserving key order because constrained decoding follows it."""
    return orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()
