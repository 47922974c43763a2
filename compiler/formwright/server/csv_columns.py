"""Derive the answer columns of a form's CSV: their paths, their headings and how each cell is read."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from formwright.api.masking import mask_secrets
from formwright.converters.definition import deduplicate_names
from formwright.converters.json_schema.nodes import ConstantNode, Node, ObjectNode, walk_nodes
from formwright.json_values import JsonObject, format_path, get_value_at
from formwright.runtime.answers.question import Question
from formwright.server.forms import ServedForm
from formwright.server.headings import get_section_titles, join_titles, qualify_repeated_headings


class _Column(NamedTuple):
    path: tuple[str, ...]
    titles: tuple[str, ...]
    """The labels of the enclosing groups and of the question."""
    omitted_keys: frozenset[str] = frozenset()
    """The keys of the object at `path` that have their own columns."""


class CsvColumns:
    """A JSON Schema's columns hold its document, since its answers by id wrap union values and list items."""

    def __init__(self, served_form: ServedForm) -> None:
        self._served, questions = served_form, served_form.questionnaire.questions
        self._is_format_1 = served_form.definition.format_version == 1
        self._mapping = None if self._is_format_1 else served_form.mapping
        if self._mapping:
            self._columns = list(_iterate_document_columns(self._mapping.root, questions, _Column((), ())))
            self._has_secrets = any(node.is_secret for node in walk_nodes(self._mapping.root))
        else:
            self._columns = list(_iterate_question_columns(questions, _Column((), ())))
            self._has_secrets = any(question.secret or question.children for question in questions.values())

    def build_headings(self, by_id: bool, reserved: tuple[str, ...]) -> list[str]:
        """Return distinct headings, none of which is in `reserved`."""
        paths = {str(index): format_path(column.path) or "value" for index, column in enumerate(self._columns)}
        headings = paths if by_id else self._build_titles()
        # A key may contain a dot, so two paths can have the same text.
        ids = deduplicate_names(paths).values()
        return list(deduplicate_names(dict(zip(ids, headings.values(), strict=True)), reserved).values())

    def read_cells(self, submission: JsonObject) -> list[Any]:
        """Return the value of each column, with secrets masked."""
        values = submission["document" if self._mapping else "answers"]
        if self._has_secrets:
            questions = self._served.questionnaire.questions
            values = self._mapping.mask_secrets(values) if self._mapping else mask_secrets(questions, values)
        return [
            _omit_keys(get_value_at(values, path), omitted_keys) if omitted_keys else get_value_at(values, path)
            for path, _, omitted_keys in self._columns
        ]

    def _build_titles(self) -> dict[str, str]:
        # Format 1 did not qualify headings, and the columns of a stored form must not change.
        section_titles = {} if self._is_format_1 else get_section_titles(self._served.form)
        headings, parent_titles = {}, {}
        for index, (path, titles, _) in enumerate(self._columns):
            key, field_id = str(index), format_path(path)
            if self._mapping and len(titles) > 1:  # A schema's top-level objects are its sections.
                parent_titles[key], headings[key] = titles[0], join_titles(*titles[1:])
            else:
                parent_titles[key] = section_titles.get(path[0], "") if path else ""
                headings[key] = self._served.definition.headings.get(field_id) or join_titles(*titles)
        return qualify_repeated_headings(headings, parent_titles)


def _iterate_question_columns(questions: Mapping[str, Question], parent: _Column) -> Iterator[_Column]:
    """Yield a column for each question. A repeated group is one column, since a row is a submission."""
    for id, question in questions.items():
        column = _Column((*parent.path, id), (*parent.titles, question.label))
        if question.children and not question.answer.get("multiple"):
            yield from _iterate_question_columns(question.children, column)
        else:
            yield column


def _iterate_document_columns(node: Node, questions: Mapping[str, Question], column: _Column) -> Iterator[_Column]:
    """Yield the columns of the value at `column.path`. `questions` holds the field of `node`, or its children's."""
    # An object that has only undeclared properties shares the field of its rows.
    is_map = isinstance(node, ObjectNode) and not node.id and not node.properties
    question = questions.get(next(node.iterate_children(), node).id if is_map else node.id)
    if column.path:
        column = column._replace(titles=(*column.titles, question.label if question else column.path[-1]))
    if isinstance(node, ObjectNode) and node.properties:
        children = question.children or {} if question else questions
        for member in node.properties:
            yield from _iterate_document_columns(
                member.node, children, column._replace(path=(*column.path, member.key))
            )
        if node.rows:
            declared_keys = frozenset(member.key for member in node.properties)
            yield _Column(column.path, (*column.titles, "Other properties"), declared_keys)
    elif not isinstance(node, ConstantNode):
        yield column if column.path else column._replace(titles=("Value",))


def _omit_keys(value: Any, keys: frozenset[str]) -> JsonObject | None:
    members = value.items() if isinstance(value, dict) else ()
    return {key: member for key, member in members if key not in keys} or None
