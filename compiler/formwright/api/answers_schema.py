"""Build a JSON Schema 2020-12 for a form's answers, for back ends in any language.

docs/answers.md lists what JSON Schema cannot express. There the schema accepts more than the validator, never less.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from formwright.api.value_schemas import (
    FORMAT_SCHEMAS,
    build_answer_schema,
    build_list_schema,
    build_ordering_schema,
    build_unanswered_schema,
    list_optional_parts,
)
from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question
from formwright.runtime.answers.questionnaire import PreparedForm
from formwright.runtime.conditions import evaluate_condition, find_comparisons, get_operator_name
from formwright.runtime.intrinsics import get_answer_kind
from formwright.runtime.schema import DRAFT

_NUMBER_KEYWORDS = {"gt": "exclusiveMinimum", "gte": "minimum", "lt": "exclusiveMaximum", "lte": "maximum"}


class _Scope(NamedTuple):
    """The questions of the form or of one group."""

    questions: Mapping[str, Question]
    outer: _Scope | None = None
    group: Question | None = None

    def find_owner(self, field_id: str) -> _Scope | None:
        return self if field_id in self.questions else self.outer and self.outer.find_owner(field_id)

    def build_descent(self, ancestor: _Scope, schema: JsonObject) -> JsonObject:
        """Return the schema that applies `schema` to each of this scope's objects within an object of `ancestor`."""
        if self is ancestor or self.outer is None or self.group is None:
            return schema
        member_schema = {"items": schema} if self.group.answer.get("multiple") else schema
        return self.outer.build_descent(ancestor, {"properties": {self.group.id: member_schema}})


class _InexpressibleError(Exception):
    """JSON Schema cannot evaluate a condition."""


def build_answers_schema(form: PreparedForm) -> JsonObject:
    builder = _SchemaBuilder(form)
    schema = {"$schema": DRAFT, "type": "object", **builder.build_object_schema(_Scope(form.questions), True)}
    schema |= {"$defs": builder.definitions} if builder.definitions else {}
    return {"title": form.form["title"], **schema} if "title" in form.form else schema


class _SchemaBuilder:
    def __init__(self, form: PreparedForm) -> None:
        self.definitions: JsonObject = {}
        self._operators = form.rules.operators
        self._definition_names: dict[int, str] = {}
        self._inexpressible_ids: set[int] = set()
        self._outer_constraints: dict[int, list[JsonObject]] = {}
        """By the `id()` of a scope's questions: the constraints on inner fields whose conditions read that scope."""

    def build_object_schema(self, scope: _Scope, enforces_required: bool) -> JsonObject:
        questions = scope.questions
        self._define_conditions(scope)
        unconditional_questions = [question for question in questions.values() if "showIf" not in question.field]
        schema = self._build_object_constraints(scope, unconditional_questions, enforces_required)
        schema["properties"] = {
            field_id: {"title": question.label} | schema["properties"].get(field_id, {})
            for field_id, question in questions.items()
        }
        schema["additionalProperties"] = False
        constraints = self._outer_constraints.setdefault(id(questions), [])
        for question in questions.values():
            if "showIf" in question.field and id(question) not in self._inexpressible_ids:
                owner = _find_condition_scope(scope, question) or scope
                then = scope.build_descent(owner, self._build_object_constraints(scope, [question], enforces_required))
                self._outer_constraints.setdefault(id(owner.questions), []).append(
                    {"if": self._refer_to_condition(question), "then": then}
                )
        return schema | ({"allOf": constraints} if constraints else {})

    def _define_conditions(self, scope: _Scope) -> None:
        """Define the visibility of each conditional question in `scope`, or mark it as inexpressible."""
        conditional = [question for question in scope.questions.values() if "showIf" in question.field]
        # A definition is named by position, since an id may contain any character.
        for question in conditional:
            self._definition_names[id(question)] = f"shown{len(self._definition_names) + 1}"
        readers: dict[int, list[Question]] = {}
        inexpressible = []
        for question in conditional:
            targets: list[Question] = []
            try:
                owner = _find_condition_scope(scope, question)
                if owner is None:
                    raise _InexpressibleError
                condition = self._build_condition(question.field["showIf"], owner, targets)
                self.definitions[self._definition_names[id(question)]] = condition
            except _InexpressibleError:
                inexpressible.append(question)
            for target in targets:
                readers.setdefault(id(target), []).append(question)
        for question in inexpressible:
            if id(question) not in self._inexpressible_ids:
                self._inexpressible_ids.add(id(question))
                self.definitions.pop(self._definition_names[id(question)], None)
                inexpressible += readers.get(id(question), ())

    def _refer_to_condition(self, question: Question) -> JsonObject:
        return {"$ref": f"#/$defs/{self._definition_names[id(question)]}"}

    def _build_condition(self, condition: JsonObject, scope: _Scope, targets: list[Question]) -> JsonObject:
        if "not" in condition:
            return {"not": self._build_condition(condition["not"], scope, targets)}
        if "field" not in condition:
            key = "allOf" if "allOf" in condition else "anyOf"
            parts = [self._build_condition(part, scope, targets) for part in condition[key]]
            return {key: parts} if parts else _build_constant_schema(key == "allOf")
        target = scope.questions[condition["field"]]
        targets.append(target)
        if target.locked:
            test = _build_constant_schema(evaluate_condition(condition, {target.id: target.default}, self._operators))
        else:
            test = {"properties": {target.id: _build_comparison(condition, target)}, "required": [target.id]}
        if "showIf" not in target.field:
            return test
        if id(target) in self._inexpressible_ids or _find_condition_scope(scope, target) is not scope:
            raise _InexpressibleError
        return {"allOf": [self._refer_to_condition(target), test]}

    def _build_object_constraints(
        self, scope: _Scope, questions: list[Question], enforces_required: bool
    ) -> JsonObject:
        properties, required = {}, []
        for question in questions:
            is_required = question.required and enforces_required
            if question.locked:
                properties[question.id] = {"anyOf": [{"const": question.default}, build_unanswered_schema()]}
                continue
            if question.children is not None:
                properties[question.id] = self._build_group_schema(
                    _Scope(question.children, scope, question), is_required
                )
                # The defaults of its locked fields can answer a group that is not sent.
                is_required &= bool(question.answer.get("multiple")) or not _has_locked_field(question)
            else:
                properties[question.id] = build_answer_schema(question.answer, is_required)
                if is_required and (keys := list_optional_parts(question.answer)):
                    properties[question.id]["anyOf"] = list(map(_build_answered_schema, keys))
            required += [question.id] if is_required else []
        return {"properties": properties, **({"required": required} if required else {})}

    def _build_group_schema(self, scope: _Scope, is_required: bool) -> JsonObject:
        assert scope.group
        if scope.group.answer.get("multiple"):
            schema = build_list_schema(scope.group.answer, {"type": "object", **self.build_object_schema(scope, True)})
            return schema if is_required else {"anyOf": [schema, build_unanswered_schema()]}
        schema = {"type": "object", **self.build_object_schema(scope, is_required)}
        plain_questions = [
            question
            for question in scope.questions.values()
            if "showIf" not in question.field and not question.locked and question.children is None
        ]
        required_ids = [question.id for question in plain_questions if question.required]
        if is_required and not _has_locked_field(scope.group):
            return schema if required_ids else {**schema, "anyOf": list(map(_build_answered_schema, scope.questions))}
        if required_ids and not is_required:
            # Once any field of an optional group is answered, its required fields are.
            schema["if"] = {"anyOf": [_build_answered_schema(question.id) for question in plain_questions]}
            schema["then"] = {"allOf": list(map(_build_answered_schema, required_ids))}
        return {"anyOf": [schema, build_unanswered_schema()]}


def _find_condition_scope(scope: _Scope, question: Question) -> _Scope | None:
    """Return the one scope that the condition of `question` reads, if a schema there can constrain `question`."""
    owners = [scope.find_owner(comparison["field"]) for _, comparison in find_comparisons(question.field["showIf"])]
    owner = owners[0] if owners else scope
    if any(other is not owner for other in owners):
        return None
    inner_scope = scope
    while inner_scope is not owner and inner_scope.outer and inner_scope.group:
        # The answers in a hidden group may contain anything.
        if "showIf" in inner_scope.group.field:
            return None
        inner_scope = inner_scope.outer
    return owner


def _build_comparison(comparison: JsonObject, target: Question) -> JsonObject:
    operator = get_operator_name(comparison)
    operand, kind = comparison[operator], get_answer_kind(target.answer)
    if operator == "notEmpty" and (kind != "group" or target.answer.get("multiple")):
        return {"not": build_unanswered_schema()}
    if operator in ("equals", "in"):
        values = {"enum": operand if operator == "in" else [operand]}
        return {"type": "array", "contains": values} if kind == "list" else values
    if operator in _NUMBER_KEYWORDS and kind == "number":
        return {"type": "number", _NUMBER_KEYWORDS[operator]: operand}
    if operator in _NUMBER_KEYWORDS and kind in ("date", "time"):
        return {"type": "string", "allOf": [dict(FORMAT_SCHEMAS[kind]), build_ordering_schema(operator, operand)]}
    raise _InexpressibleError


def _has_locked_field(group: Question) -> bool:
    return any(child.locked or _has_locked_field(child) for child in (group.children or {}).values())


def _build_answered_schema(key: str) -> JsonObject:
    return {"properties": {key: {"not": build_unanswered_schema()}}, "required": [key]}


def _build_constant_schema(is_valid: bool) -> JsonObject:
    return {} if is_valid else {"not": {}}
