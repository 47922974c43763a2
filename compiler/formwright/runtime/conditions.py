"""Evaluate `showIf` conditions, and order fields by the answers that their conditions read."""

from collections.abc import Callable, Container, Mapping
from typing import Any, NamedTuple, Protocol

from formwright.json_values import JsonObject, Path

COMBINATORS = ("allOf", "anyOf", "not")


class AnswerLookup(Protocol):
    def get(self, field_id: str, /) -> Any:
        """Return the answer to a field that is visible and answered, or else None."""


class Dependency(NamedTuple):
    source_id: str
    """The field that has the condition."""
    target_id: str
    path: Path
    """Of the condition, from the list of fields."""


def evaluate_condition(
    condition: JsonObject, answers: AnswerLookup, operators: Mapping[str, Callable[[Any, Any], bool]]
) -> bool:
    if "field" in condition:
        answer = answers.get(condition["field"])
        if answer is None:
            return False
        name = "equals" if "equals" in condition else get_operator_name(condition)
        return operators[name](answer, condition[name])
    if "not" in condition:
        return not evaluate_condition(condition["not"], answers, operators)
    if "allOf" in condition:
        return all(evaluate_condition(part, answers, operators) for part in condition["allOf"])
    return any(evaluate_condition(part, answers, operators) for part in condition["anyOf"])


def get_operator_name(comparison: JsonObject) -> str:
    for key in comparison:
        if key != "field":
            return key
    return ""


def find_comparisons(condition: JsonObject, path: Path = ()) -> list[tuple[Path, JsonObject]]:
    """Return each `{field, ...}` in `condition`, with its path."""
    if "field" in condition:
        return [(path, condition)]
    return _find_nested_comparisons(condition, path)


def _find_nested_comparisons(condition: JsonObject, path: Path) -> list[tuple[Path, JsonObject]]:
    if "not" in condition:
        return find_comparisons(condition["not"], (*path, "not"))
    key = "allOf" if "allOf" in condition else "anyOf"
    return [entry for index, part in enumerate(condition[key]) for entry in find_comparisons(part, (*path, key, index))]


def has_independent_conditions(conditions: Mapping[Any, JsonObject]) -> bool:
    """Return True only if none of `conditions`, which are by field id, reads a field that has one."""
    for condition in conditions.values():  # noqa: SIM110 (a generator takes twice as long)
        if "field" not in condition or condition["field"] in conditions:
            return False
    return True


def collect_dependencies(fields: list[JsonObject], group_types: Container[str]) -> dict[str, list[Dependency]]:
    """Map the id of each group and conditional field to what it reads. A group includes its fields' outer reads."""
    dependencies: dict[str, list[Dependency]] = {}
    for index, field in enumerate(fields):
        is_group = field["type"] in group_types and "fields" in field
        if (is_group or "showIf" in field) and "id" in field:
            field_id = field["id"]
            reads = dependencies[field_id] = []
            for _, comparison in find_comparisons(field["showIf"]) if "showIf" in field else ():
                if comparison["field"] != field_id:
                    reads.append(Dependency(field_id, comparison["field"], (index, "showIf")))
            if is_group:
                child_ids = {child.get("id") for child in field["fields"]}
                reads += [
                    dependency._replace(path=(index, "fields", *dependency.path))
                    for child_reads in collect_dependencies(field["fields"], group_types).values()
                    for dependency in child_reads
                    if dependency.target_id not in child_ids
                ]
    return dependencies


def sort_topologically(dependencies: Mapping[str, list[Dependency]]) -> tuple[list[str], list[Dependency]]:
    """Return the keys of `dependencies`, each after those that it reads, and the dependencies that close a cycle."""
    order: list[str] = []
    back_edges: list[Dependency] = []
    is_finished: dict[str, bool] = {}
    for root_id in dependencies:
        stack = [] if root_id in is_finished else [(root_id, iter(dependencies[root_id]))]
        is_finished.setdefault(root_id, False)
        while stack:
            field_id, remaining_dependencies = stack[-1]
            for dependency in remaining_dependencies:
                target_id = dependency.target_id
                if target_id in dependencies and target_id not in is_finished:
                    is_finished[target_id] = False
                    stack.append((target_id, iter(dependencies[target_id])))
                    break
                if is_finished.get(target_id) is False:
                    back_edges.append(dependency)
            else:
                is_finished[field_id] = True
                order.append(stack.pop()[0])
    return order, back_edges
