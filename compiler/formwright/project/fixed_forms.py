"""Load and validate the fixed forms that a surface lists under `forms`."""

import keyword
import re
from pathlib import Path

from formwright.api.surface import Surface
from formwright.emit.fixed_forms import FixedForm, get_module_name
from formwright.errors import CompileError, Diagnostic
from formwright.frontend.documents import Document, read_document
from formwright.frontend.located_mapping import LocatedMapping
from formwright.ir.model import Capabilities, Spec
from formwright.runtime.errors import Problem

_PATH_SEGMENT = re.compile(r"\[(\d+)\]|([^.\[]+)")


def load_fixed_forms(
    form_files: LocatedMapping,
    base_directory: Path,
    spec: Spec,
    capabilities: Capabilities,
    diagnostics: list[Diagnostic],
) -> dict[str, FixedForm]:
    """Return the valid forms of `form_files`, which maps names to paths, and append all errors to `diagnostics`."""
    surface = Surface(
        spec=spec,
        field_types=capabilities.field_types,
        features=dict.fromkeys(capabilities.features_off, False),
        variants=capabilities.variants,
        max_fields=capabilities.max_fields,
        max_options=capabilities.max_options,
    )
    forms = {}
    names_by_module: dict[str, str] = {}
    for name, file in form_files.items():
        module_name, path = get_module_name(name), base_directory / file
        try:
            if keyword.iskeyword(module_name):
                message = f'"{name}" is a Python keyword, so its module could not be imported.'
                diagnostics.append(Diagnostic(form_files.get_location(name), "bad-name", message))
            elif (other_name := names_by_module.setdefault(module_name.lower(), name)) != name:
                message = f'"{name}" and "{other_name}" would share a file name.'
                diagnostics.append(Diagnostic(form_files.get_location(name), "name-taken", message))
            elif not path.is_file():
                message = f'Form file "{path}" does not exist.'
                diagnostics.append(Diagnostic(form_files.get_location(name), "form-not-found", message))
            else:
                document = read_document(path.absolute() if str(path) == "-" else path, diagnostics)
                forms[name] = _validate_form(document, surface)
        except CompileError as error:
            diagnostics += error.diagnostics
    return forms


def _validate_form(document: Document, surface: Surface) -> FixedForm:
    form, version = document.data, surface.spec.form_version
    # YAML reads an unquoted `version: 1.2` as a number.
    if isinstance(form, dict) and str(form.get("version", version)) == version:
        form = {"version": version} | form | {"version": version}
    result = surface.validate(form)
    # A warning means that a key would be dropped. In a form that a developer wrote, that is a typo.
    if result.form is None or result.warnings:
        raise CompileError(_locate_problem(document, problem) for problem in (*result.errors, *result.warnings))
    return FixedForm(result.form, surface.questionnaire(result.form).questions)


def _locate_problem(document: Document, problem: Problem) -> Diagnostic:
    path = [int(index) if index else key for index, key in _PATH_SEGMENT.findall(problem.path)]
    return Diagnostic(document.get_location(path), problem.code, str(problem).replace(" and was left out", ""))
