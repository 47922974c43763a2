"""Convert a formloop spec to a form of the rich spec.

Keys are moved without checks: the rich spec's validator checks the result, and each error is mapped back to its path in
the source. Keys that formloop lacks, such as `showIf` and `defaultValue`, are copied unchanged.
"""

import re
from itertools import filterfalse
from typing import Any, NamedTuple

from formwright.converters.definition import Definition, deduplicate_names, get_validator
from formwright.converters.errors import ConversionError
from formwright.errors import format_suggestion
from formwright.json_values import JsonObject
from formwright.runtime.errors import Problem


class _BlockKind(NamedTuple):
    fixed_values: JsonObject
    key_paths: dict[str, str] = {}  # noqa: RUF012
    """The dotted path in the field for each source key."""
    required_key: str = ""


_COMMON_KEY_PATHS = {"title": "label", "required": "validation.required"}
_BLOCK_KINDS = {
    "text": _BlockKind({"type": "text"}),
    "textarea": _BlockKind({"type": "text", "hints.display": "textarea"}),
    "mc": _BlockKind({"type": "radio"}),
    "multi": _BlockKind({"type": "select", "multiple": True}),
    "yn": _BlockKind({"type": "boolean"}, {"labels.yes": "yesLabel", "labels.no": "noLabel"}),
    "number": _BlockKind({"type": "number"}, {key: f"validation.{key}" for key in ("min", "max", "step", "integer")}),
    "scale": _BlockKind({"type": "scale"}),
    "scale-preview": _BlockKind({"type": "scale"}, required_key="previewHtml"),
    "html-pick": _BlockKind({"type": "pick"}, {"multi": "multiple"}),
    "rank": _BlockKind({"type": "rank"}),
    **{name: _BlockKind({"type": name}) for name in ("date", "email", "file", "list")},
}
_GROUP_KEYS = ("kind", "id", "title", "description", "headerHtml", "showIf", "questions")
_UNKNOWN_GROUP_KEY_MESSAGE = "A group has no such key, so it was left out."
_COMMENT_LABELS = {"fr": "Commentaire (optionnel)", "en": "Comment (optional)"}
_DERIVED_PATH = re.compile(r"^sections(\[\d+\]\.fieldIds|$)|\.commentOn$")
_LAST_STEP = re.compile(r"(\.[^.\[]*|\[\d+\]|^[^.\[]*)$")


def convert_formloop_spec(spec: JsonObject) -> Definition:
    converter = _FormloopConverter(spec)
    result = get_validator(None).validate(converter.form)
    problems = [
        *converter.problems,
        *map(converter.map_to_source, filterfalse(converter.is_derived_problem, result.errors)),
    ]
    if problems or result.form is None:
        raise ConversionError(list(dict.fromkeys(problems or map(converter.map_to_source, result.errors))))
    warnings = [str(warning) for warning in (*converter.warnings, *map(converter.map_to_source, result.warnings))]
    return Definition(result.form, warnings, keys=deduplicate_names(converter.keys), headings=converter.headings)


class _FormloopConverter:
    def __init__(self, spec: JsonObject) -> None:
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.keys: dict[str, str] = {}
        self.headings: dict[str, str] = {}
        self._source_paths = {"fields": "blocks", "respondent": "respondentField"}
        self._fields: list[JsonObject] = []
        self._used_ids = _collect_explicit_ids(spec["blocks"])
        self._section_ids: set[str] = set()
        self._title = spec.get("title")
        self._comment_label = _COMMENT_LABELS.get(str(spec.get("language"))[:2].lower(), _COMMENT_LABELS["en"])
        self.form = {"presentation": "steps", **_drop_nulls(spec), "version": "1.2", "fields": self._fields}

        if _is_blank(self._title):
            self.problems.append(Problem("title", "blank", "Give the form a title."))
        self.form.pop("sections", None)
        if "respondentField" in self.form:
            respondent = self.form["respondent"] = _drop_nulls(self.form.pop("respondentField"))
            if isinstance(respondent, dict) and respondent.pop("type", None) != "email-name":
                self.problems.append(Problem("respondentField.type", "unknown-value", 'Write "email-name".'))
        sections = [self._add_block(*entry) for entry in self._list_objects(self.form.pop("blocks", None), "blocks")]
        if not self.problems and any(block["kind"] == "group" for block in spec["blocks"]):
            self.form["sections"] = sections

    def is_derived_problem(self, problem: Problem) -> bool:
        """Whether `problem` is only a consequence of another error."""
        return bool(_DERIVED_PATH.search(problem.path)) or (not self._fields and problem.path == "fields")

    def map_to_source(self, problem: Problem) -> Problem:
        """Return `problem` with the path and key name that the source uses."""
        path, code, message = problem
        mapped_prefix = path
        while mapped_prefix and mapped_prefix not in self._source_paths:
            mapped_prefix = _LAST_STEP.sub("", mapped_prefix, count=1)
        source_path = self._source_paths.get(mapped_prefix, "") + path[len(mapped_prefix) :]
        form_key, source_key = path.rpartition(".")[2], source_path.rpartition(".")[2]
        return Problem(source_path, code, message.replace(f'"{form_key}"', f'"{source_key}"'))

    def _list_objects(self, items: object, path: str) -> list[tuple[JsonObject, str, int]]:
        """Return each object in `items` with its path and its 1-based position."""
        if not (isinstance(items, list) and items):
            self.problems.append(Problem(path, "wrong-type", "Write a list with at least one block."))
            return []
        objects = []
        for index, item in enumerate(items):
            if isinstance(item, dict):
                objects.append((_drop_nulls(item), f"{path}[{index}]", index + 1))
            else:
                self.problems.append(Problem(f"{path}[{index}]", "wrong-type", 'Write an object with a "kind".'))
        return objects

    def _add_block(self, block: JsonObject, path: str, position: int) -> JsonObject:
        """Add the block's fields, and return the section that lists them."""
        first_index, kind = len(self._fields), block.get("kind")
        block_id = self._allocate_id(block, f"g{position}" if kind == "group" else f"q{position}")
        section = {"id": _reserve_id(str(block_id), self._section_ids)}
        self._source_paths[f"sections[{position - 1}]"] = path
        if kind == "group":
            section |= {key: block[key] for key in ("title", "description") if key in block}
            self._add_group(block, block_id, path)
        elif kind == "html":
            self._add_content({**block, "id": block_id}, path)
        else:
            self._add_question({**block, "id": block_id}, path, (*_BLOCK_KINDS, "html", "group"))
        return {**section, "fieldIds": [field["id"] for field in self._fields[first_index:]]}

    def _add_group(self, group: JsonObject, group_id: object, path: str) -> None:
        unknown_keys = [key for key in group if key not in _GROUP_KEYS]
        self.warnings += [Problem(f"{path}.{key}", "unknown-key", _UNKNOWN_GROUP_KEY_MESSAGE) for key in unknown_keys]
        condition = {"showIf": group["showIf"]} if "showIf" in group else {}
        if "headerHtml" in group:
            header = {"id": self._allocate_id({}, f"{group_id}__header"), "html": group["headerHtml"], **condition}
            self._source_paths[f"{self._add_content(header, path)}.html"] = f"{path}.headerHtml"
        for question, question_path, number in self._list_objects(group.get("questions"), f"{path}.questions"):
            question["id"] = self._allocate_id(question, f"{group_id}__q{number}")
            field_path = f"fields[{len(self._fields)}].showIf"
            if condition and "showIf" in question:
                question["showIf"] = {"allOf": [group["showIf"], question["showIf"]]}
                self._source_paths |= {
                    f"{field_path}.allOf[0]": f"{path}.showIf",
                    f"{field_path}.allOf[1]": f"{question_path}.showIf",
                }
            elif condition:
                question |= condition
                self._source_paths[field_path] = f"{path}.showIf"
            self._add_question(question, question_path, tuple(_BLOCK_KINDS))

    def _add_content(self, block: JsonObject, path: str) -> str:
        block.pop("kind", None)
        return self._append_field({**block, "type": "content", "label": str(self._title).strip() or "-"}, path)

    def _add_question(self, block: JsonObject, path: str, allowed_kinds: tuple[str, ...]) -> None:
        """Convert `block` to a field in place, and append it."""
        name = block.pop("kind", None)
        if name not in allowed_kinds:
            suggestion = (
                "A group holds only questions."
                if name in ("html", "group")
                else format_suggestion(str(name), allowed_kinds)
            )
            self.problems.append(Problem(f"{path}.kind", "unknown-value", suggestion))
            return
        kind, comment, field_path = _BLOCK_KINDS[name], block.pop("comment", None), self._append_field(block, path)
        if kind.required_key and kind.required_key not in block:
            self.problems.append(Problem(f"{path}.{kind.required_key}", "missing-key", f'Add "{kind.required_key}".'))
        if isinstance(labels := block.pop("labels", {}), dict):
            block |= {f"labels.{key}": label for key, label in _drop_nulls(labels).items()}
        else:
            self.problems.append(Problem(f"{path}.labels", "wrong-type", 'Write an object with "yes" and "no".'))
        for key, target in (_COMMON_KEY_PATHS | kind.key_paths).items():
            self._source_paths[f"{field_path}.{target}"] = f"{path}.{key}"
            if key in block:
                _set_field_value(block, target, block.pop(key))
        for target, value in kind.fixed_values.items():
            _set_field_value(block, target, value)
        if isinstance(validation := block.get("validation", {}), dict):
            block["validation"] = {"required": True, **validation}
        if isinstance(block.get("options"), list):
            self._convert_options(block, field_path, path)
        self.keys[str(block["id"])] = str(block.get("label"))
        if comment is not None:
            self._add_comment(comment, block, f"{path}.comment")

    def _convert_options(self, field: JsonObject, field_path: str, path: str) -> None:
        options = field["options"]
        field["options"] = [
            self._convert_option(option, f"{field_path}.options[{index}]", f"{path}.options[{index}]")
            for index, option in enumerate(options)
        ]

    def _convert_option(self, option: Any, field_path: str, path: str) -> JsonObject:
        if not isinstance(option, dict):
            self._source_paths |= {f"{field_path}.value": path, f"{field_path}.label": path}
            return {"value": option, "label": option}
        option = _drop_nulls(option)
        if "value" not in option:
            self._source_paths[f"{field_path}.value"] = f"{path}.id"
            option |= {"value": option.pop("id")} if "id" in option else {}
        label = option.get("label")
        return {**option, "label": (str(option.get("value")).strip() or "-") if _is_blank(label) else label}

    def _add_comment(self, comment: object, question: JsonObject, path: str) -> None:
        if not isinstance(comment, dict):
            self.problems.append(Problem(path, "wrong-type", 'Write an object, such as {"id": "notes"}.'))
            return
        field = _drop_nulls(comment)
        label, field["id"] = field.get("label"), self._allocate_id(field, f"{question['id']}__comment")
        display_label = self._comment_label if _is_blank(label) else label
        field |= {"type": "text", "label": display_label, "hints": {"display": "textarea"}}
        field |= {"commentOn": question["id"]} | ({"showIf": question["showIf"]} if "showIf" in question else {})
        self._source_paths[f"{self._append_field(field, path)}.showIf"] = f"{path.removesuffix('.comment')}.showIf"
        heading = self.headings[str(field["id"])] = f"{question.get('label')} — {label or 'commentaire'}"
        self.keys[str(field["id"])] = str(label or heading)

    def _append_field(self, field: JsonObject, path: str) -> str:
        field_path = f"fields[{len(self._fields)}]"
        self._source_paths[field_path] = path
        self._fields.append(field)
        return field_path

    def _allocate_id(self, block: JsonObject, generated_id: str) -> Any:
        return _reserve_id(generated_id, self._used_ids) if _is_blank(block.get("id")) else block["id"]


def _is_blank(value: object) -> bool:
    """0 and false, which YAML parses from unquoted text, are not blank, so that the validator reports them."""
    return value is None or (isinstance(value, str) and not value.strip())


def _reserve_id(preferred_id: str, used_ids: set[str]) -> str:
    unique_id = preferred_id if preferred_id not in used_ids else f"{preferred_id}_{len(used_ids)}"
    while unique_id in used_ids:
        unique_id += "_"
    used_ids.add(unique_id)
    return unique_id


def _collect_explicit_ids(blocks: object, depth: int = 2) -> set[str]:
    ids = set()
    for block in blocks if isinstance(blocks, list) and depth else ():
        if isinstance(block, dict):
            owners = (block, block.get("comment"))
            ids |= {str(owner.get("id")) for owner in owners if isinstance(owner, dict)}
            ids |= _collect_explicit_ids(block.get("questions"), depth - 1)
    return ids


def _drop_nulls(value: Any) -> Any:
    """Remove the null members of an object, which formloop reads as absent."""
    return {key: member for key, member in value.items() if member is not None} if isinstance(value, dict) else value


def _set_field_value(field: JsonObject, target: str, value: object) -> None:
    outer_key, _, inner_key = target.partition(".")
    if not inner_key:
        field[outer_key] = value
    elif isinstance(owner := field.get(outer_key, {}), dict):
        field[outer_key] = {**owner, inner_key: value}
