"""Resolve a spec name or path to a `Spec`, collecting all diagnostics."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from formwright.errors import CompileError, Diagnostic, Location, format_suggestion
from formwright.frontend.answer_checks import check_answer
from formwright.frontend.inheritance import merge_mappings, read_spec_mapping
from formwright.frontend.located_mapping import LocatedMapping
from formwright.frontend.rules import RuleReader
from formwright.frontend.semantic_checks import check_reserved_keys, check_rule_placement
from formwright.frontend.shapes import ShapeReader, to_pascal_case
from formwright.ir.model import DEFAULT, FIELD, FieldType, Shape, Spec
from formwright.ir.narrowing import list_operator_names
from formwright.ir.rules import CONDITION
from formwright.ir.serialization import serialize_ir
from formwright.ir.shape_limits import SIZE_LIMIT_MESSAGE, exceeds_size_limit, find_reference_cycles
from formwright.runtime.conditions import COMBINATORS

_INHERITED_BY_LIKE = ("properties", "required", "forbidden", "answer", "rules")
_REQUIRED_ROOT_KEYS = ("formVersion", "fence", "tool", "form", "field", "fieldTypes")


@dataclass(frozen=True)
class ResolvedSpec:
    spec: Spec
    """If there are diagnostics, this is only usable for reporting further errors."""
    diagnostics: list[Diagnostic]
    root: LocatedMapping
    type_mappings: dict[str, LocatedMapping]
    """The source of each field type that was read without errors."""
    rule_reader: RuleReader
    shape_mappings: list[tuple[Shape, LocatedMapping]]
    invalid_answers: set[str]
    """The field types whose `answer` has errors."""

    @property
    def checkable_spec(self) -> Spec:
        """The spec without its invalid answers, so that code can be generated to find further errors."""
        field_types = {
            name: replace(field_type, answer=None) if name in self.invalid_answers else field_type
            for name, field_type in self.spec.field_types.items()
        }
        return replace(self.spec, field_types=field_types)


def resolve_spec(
    reference: str, base_directory: Path, locate_reference: Callable[[], Location], sources: list[Path]
) -> ResolvedSpec:
    """Resolve the spec `reference`. Raise `CompileError` only for errors that prevent further checks."""
    diagnostics: list[Diagnostic] = []
    try:
        return _SpecResolver(
            read_spec_mapping(reference, base_directory, locate_reference, diagnostics, sources), diagnostics
        ).resolve_spec()
    except CompileError as error:
        raise CompileError([*diagnostics, *error.diagnostics]) from None


class _SpecResolver:
    def __init__(self, root: LocatedMapping, diagnostics: list[Diagnostic]) -> None:
        self.root = root
        self.diagnostics = diagnostics
        self.types = root.get_mapping("fieldTypes")
        self.rule_reader = RuleReader(root, diagnostics)
        self.reader = ShapeReader(self.rule_reader, root.get_mapping("shapes"), diagnostics)

    def resolve_spec(self) -> ResolvedSpec:
        root = self.root
        self._check_required_keys()
        for owner in (root["field"], *self.types.values()):
            _add_default_rule(owner.get_mapping("properties").get_mapping(DEFAULT))
        shapes = self._read_named_shapes()
        self._add_operator_branches(shapes)
        form = self.reader.read_shape(root["form"], "Form")
        base = {
            key: self.reader.read_shape(mapping, to_pascal_case(key))
            for key, mapping in root["field"]["properties"].items()
        }
        mappings = {name: self._apply_like(name, ()) for name in self.types}
        field_types, valid_mappings = {}, {}
        for name, mapping in mappings.items():
            error_count = len(self.diagnostics)
            field_types[name] = self._read_field_type(name, mapping, base)
            if len(self.diagnostics) == error_count and not _has_nested_errors(mapping):
                valid_mappings[name] = mapping
        operators = self.rule_reader.read_operators(list_operator_names(shapes))
        spec = Spec(
            name=root.get("name", ""),
            version=root.get("version", ""),
            form_version=root["formVersion"],
            fence=root["fence"],
            tool_name=root["tool"]["name"],
            tool_description=root["tool"]["description"].strip(),
            guide=tuple(sentence.strip() for sentence in root.get_mapping("guide").values() if sentence.strip()),
            features={name: mapping.get("guide", "").strip() for name, mapping in root.get_mapping("features").items()},
            form=form,
            field_types=field_types,
            shapes=shapes,
            operators=operators,
            field_list_rules=self.rule_reader.read_uses(root, "fieldListRules"),
            answer_checks=self.rule_reader.read_answer_checks(),
            question=self.rule_reader.read_question_flags(),
            messages=dict(root["messages"]),
            rules=self.rule_reader.rules,
        )
        self._check_core_keys(spec)
        self._check_size(spec)
        self.diagnostics += check_rule_placement(spec, self.reader.mappings)
        invalid_answers = set()
        for name, mapping in mappings.items():
            if isinstance(answer := mapping.get("answer"), LocatedMapping):
                has_errors = mapping.get_mapping("properties").has_errors
                if answer_errors := list(check_answer(spec, field_types[name].shape, answer, has_errors)):
                    self.diagnostics += answer_errors
                    valid_mappings.pop(name, None)
                if answer_errors or has_errors or _has_nested_errors(answer):
                    invalid_answers.add(name)
        return ResolvedSpec(
            spec, self.diagnostics, root, valid_mappings, self.rule_reader, self.reader.mappings, invalid_answers
        )

    def _check_required_keys(self) -> None:
        root = self.root
        missing_keys = [key for key in _REQUIRED_ROOT_KEYS if not root.get(key)]
        nested_keys = (("tool", "name"), ("tool", "description"), ("form", "properties"), ("field", "properties"))
        missing_keys += [
            f"{key}.{nested_key}" for key, nested_key in nested_keys if root.get(key) and nested_key not in root[key]
        ]
        if missing_keys:
            message = f'Add "extends: formloom", or define {", ".join(missing_keys)}.'
            already_reported = root.has_errors and self.diagnostics
            raise CompileError([] if already_reported else [Diagnostic(root.get_location(), "missing-key", message)])

    def _check_core_keys(self, spec: Spec) -> None:
        """Check the keys that the runtime reads from every form and field."""
        fields = spec.form.properties.get("fields", Shape())
        has_field_items = fields.items is not None and fields.items.ref == FIELD
        invalid_locations = (
            []
            if has_field_items and _is_required_property(spec.form, "fields", "array")
            else [self.root.get_location("form")]
        )
        invalid_locations += (
            [] if _is_required_property(spec.form, "version", "string") else [self.root.get_location("form")]
        )
        invalid_locations += [
            self.types.get_location(name)
            for name, field_type in spec.field_types.items()
            if not all(_is_required_property(field_type.shape, key, "string") for key in ("id", "label"))
        ]
        message = (
            f'A form requires "version" and "fields" (a list of {FIELD}), and a field the strings "id" and "label". '
            "None of them can belong to a feature."
        )
        diagnostics = [Diagnostic(location, "core-key", message) for location in invalid_locations[:1]]
        field_items = [fields.items]
        for name in spec.group_types:
            group = spec.field_types[name].shape
            field_items.append(group.properties.get("fields", Shape()).items)
            if not (_is_required_property(group, "fields", "array") and (field_items[-1] or Shape()).ref == FIELD):
                message = f'An answer of type group requires the property "fields", a list of {FIELD}.'
                diagnostics.append(Diagnostic(self.types.get_location(name), "core-key", message))
        diagnostics += [
            Diagnostic(
                mapping.get_location("ref"), "core-key", f'Only the "fields" of a form or group can contain a {FIELD}.'
            )
            for shape, mapping in self.reader.mappings
            if shape.ref == FIELD and not any(shape is item for item in field_items)
        ]
        diagnostics += check_reserved_keys(spec, self.reader.mappings)
        if diagnostics:
            raise CompileError(diagnostics)

    def _check_size(self, spec: Spec) -> None:
        roots = [(self.root, "form", spec.form)]
        roots += [(self.types, name, field_type.shape) for name, field_type in spec.field_types.items()]
        for mapping, key, shape in roots:
            if exceeds_size_limit(shape, spec.shapes):
                raise CompileError([Diagnostic(mapping.get_location(key), "too-large", SIZE_LIMIT_MESSAGE)])

    def _read_named_shapes(self) -> dict[str, Shape]:
        mappings = self.root.get_mapping("shapes")
        shapes = {}
        for name, mapping in mappings.items():
            mapping.pop("name", None)
            shapes[name] = self.reader.read_non_property_shape(mapping, name)
            self.reader.register_name(name, shapes[name], mapping)
        if cycles := find_reference_cycles(shapes):
            raise CompileError(
                Diagnostic(mappings.get_location(name), "shape-cycle", f'Shape "{name}" references only itself.')
                for name in cycles
            )
        return shapes

    def _add_operator_branches(self, shapes: dict[str, Shape]) -> None:
        """Add `{field, <operator>: operand}` to the `Condition` shape for each operator with an `operand`."""
        operators = self.root.get_mapping("operators")
        existing_names = list_operator_names(shapes)
        for name, mapping in operators.items():
            if name in ("field", *COMBINATORS):
                self.reader.report_error(operators, (name,), "name-taken", f'"{name}" is reserved in a condition.')
            elif "operand" not in mapping:
                if not self.rule_reader.is_built_in(mapping) and name not in existing_names and not mapping.has_errors:
                    self.reader.report_error(mapping, (), "missing-key", f'"{name}" requires an "operand".')
            elif CONDITION not in shapes or name in existing_names:
                message = f'"operand" requires a "{CONDITION}" shape that has no branch for "{name}".'
                self.reader.report_error(mapping, ("operand",), "conflict", message)
            else:
                class_name = f"{to_pascal_case(name)}{CONDITION}"
                operand = self.reader.read_non_property_shape(mapping["operand"], f"{to_pascal_case(name)}Operand")
                branch = Shape(
                    type="object",
                    name=class_name,
                    properties={"field": Shape(type="string"), name: operand},
                    required=("field", name),
                    feature=mapping.get("feature", ""),
                    description=mapping.get("description", "").strip(),
                )
                self.reader.register_name(class_name, branch, mapping)
                self.reader.mappings.append((branch, mapping))
                condition = shapes[CONDITION]
                branches = [*(condition.any_of or [condition]), branch]
                branches.sort(key=lambda shape: not shape.properties.keys().isdisjoint(COMBINATORS))
                shapes[CONDITION] = replace(condition if condition.any_of else Shape(), any_of=tuple(branches))

    def _read_answer(self, answer: LocatedMapping) -> dict[str, Any]:
        """Return `answer` as JSON data, with its `rules` as names."""
        template = {key: serialize_ir(value) for key, value in answer.items() if key != "rules"}
        if "items" in answer:
            template["items"] = self._read_answer(answer["items"])
        if "properties" in answer:
            template["properties"] = {key: self._read_answer(part) for key, part in answer["properties"].items()}
        if uses := self.rule_reader.read_uses(answer, allows_arguments=False):
            template["rules"] = [use.name for use in uses]
        return template

    def _apply_like(self, name: str, descendants: tuple[str, ...]) -> LocatedMapping:
        mapping: LocatedMapping = self.types[name]
        parent_name = mapping.get("like")
        if parent_name is None:
            return mapping
        if parent_name not in self.types:
            message = f'Unknown field type "{parent_name}". {format_suggestion(parent_name, list(self.types))}'
            self.reader.report_error(mapping, ("like",), "unknown-field-type", message)
        elif parent_name in (name, *descendants):
            self.reader.report_error(mapping, ("like",), "like-cycle", f'"like" of "{name}" forms a cycle.')
        else:
            parent = self._apply_like(parent_name, (name, *descendants))
            inherited_mapping = LocatedMapping(parent.document, parent.path, parent.has_errors)
            for key in parent.keys() & _INHERITED_BY_LIKE:
                inherited_mapping.set_from(key, parent, parent[key])
            return merge_mappings(inherited_mapping, mapping)
        mapping.has_errors = True
        return mapping

    def _read_field_type(self, name: str, mapping: LocatedMapping, base: dict[str, Shape]) -> FieldType:
        merged = merge_mappings(self.root["field"], mapping)
        merged.pop("guide", None)
        prefix = to_pascal_case(name)
        if "type" in merged["properties"]:
            self.reader.report_error(
                merged["properties"], ("type",), "core-key", '"type" is reserved for the field type name.'
            )
        own_properties = {
            key: self.reader.read_shape(merged["properties"][key], prefix + to_pascal_case(key))
            for key in mapping.get_mapping("properties")
            if key not in merged.get_mapping("forbidden")
        }
        base_properties = {key: shape for key, shape in base.items() if key not in merged.get_mapping("forbidden")}
        # A constrained model writes keys in this order: required keys come before optional ones.
        required = merged.get("required", ())
        ordered_properties = sorted(
            (base_properties | own_properties).items(), key=lambda entry: entry[0] not in required
        )
        discriminator = Shape(type="string", keywords={"const": name})
        merged.set_from("required", merged, ["type", *required])
        properties = {"type": discriminator, **dict(ordered_properties)} | {"type": discriminator}
        if "answer" not in mapping and not mapping.has_errors:
            self.reader.report_error(mapping, (), "missing-key", f'"{name}" needs an "answer", or "answer: none".')
        answer = mapping.get("answer")
        return FieldType(
            shape=self.reader.read_object(merged, f"{prefix}Field", properties),
            answer=self._read_answer(answer) if isinstance(answer, LocatedMapping) else None,
            guide=mapping.get("guide", "").strip(),
            examples=tuple(map(serialize_ir, mapping.get("examples", ()))),
        )


def _add_default_rule(default: LocatedMapping) -> None:
    """Add the `validAnswer` rule to `default`, since a read-only field with an invalid default cannot be submitted."""
    if "validAnswer" not in default.get("rules", ()) and not default.get("advice"):
        default["rules"] = [*default.get("rules", ()), "validAnswer"]


def _is_required_property(owner: Shape, key: str, expected_type: str) -> bool:
    return key in owner.required and owner.properties[key].type == expected_type and not owner.properties[key].feature


def _has_nested_errors(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_nested_errors, value))
    return isinstance(value, LocatedMapping) and (value.has_errors or any(map(_has_nested_errors, value.values())))
