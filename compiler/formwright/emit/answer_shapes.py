"""Derive the shapes of a form's validated answers, from which each language's types are printed."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from formwright.ir.model import Shape
from formwright.runtime.answers.question import Question

_STRING = Shape(type="string")
_FILE_SHAPES = tuple(
    Shape(
        type="object",
        name=f"{kind.title()}File",
        properties={
            "kind": Shape(type="string", keywords={"const": kind}),
            "name": _STRING,
            "mime": _STRING,
            "size": Shape(type="integer"),
            content_key: _STRING,
        },
        required=("kind", "name", "mime", "size", content_key),
    )
    for kind, content_key in (("inline", "dataUrl"), ("remote", "url"))
)
_IMPORTED_NAMES = ("Any", "FORM", "Form", "Literal", "NotRequired", "TypedDict")


def derive_answer_shapes(form_name: str, questions: Mapping[str, Question]) -> dict[str, Shape]:
    """Return the object shapes by name, each after those that it contains. The last is `<FormName>Answers`."""
    prefix = _to_type_name(form_name)
    builder = _AnswerShapeBuilder(f"{prefix}Answers")
    root = builder.build_group(questions, prefix)
    return builder.shapes | {f"{prefix}Answers": replace(root, name=f"{prefix}Answers")}


class _AnswerShapeBuilder:
    def __init__(self, root_name: str) -> None:
        self.shapes: dict[str, Shape] = {}
        self._reserved_names = {root_name, *_IMPORTED_NAMES, *(shape.name for shape in _FILE_SHAPES)}

    def build_group(self, questions: Mapping[str, Question], prefix: str) -> Shape:
        properties = {
            field_id: replace(
                self._build_answer(question.answer, prefix + _to_type_name(field_id), question.children),
                description=question.label,
            )
            for field_id, question in questions.items()
        }
        required = (id for id, question in questions.items() if question.required and "showIf" not in question.field)
        return Shape(type="object", properties=properties, required=tuple(required))

    def _build_answer(
        self, answer: Mapping[str, Any], name: str, children: Mapping[str, Question] | None = None
    ) -> Shape:
        if children is not None:
            shape = self._define_object(name, self.build_group(children, name))
        elif answer["type"] == "object":
            properties = {
                key: replace(self._build_answer(part, name + _to_type_name(key)), description=part.get("label", ""))
                for key, part in answer["properties"].items()
            }
            required = tuple(answer.get("required", ()))
            shape = self._define_object(name, Shape(type="object", properties=properties, required=required))
        elif answer["type"] == "array":
            shape = Shape(type="array", items=self._build_answer(answer["items"], name))
        elif answer["type"] == "file":
            self.shapes |= {file_shape.name: file_shape for file_shape in _FILE_SHAPES}
            shape = Shape(any_of=_FILE_SHAPES)
        else:
            keywords = {"enum": answer["enum"]} if answer.get("enum") and not answer.get("custom") else {}
            shape = Shape(type="integer" if answer.get("integer") else answer["type"], keywords=keywords)
        return Shape(type="array", items=shape) if answer.get("multiple") else shape

    def _define_object(self, preferred_name: str, shape: Shape) -> Shape:
        """Register `shape` under a unique name, and return a reference to it."""
        name = preferred_name
        while name in self.shapes or name in self._reserved_names:
            name = f"{name}{len(self.shapes)}"
        self.shapes[name] = replace(shape, name=name)
        return Shape(ref=name)


def _to_type_name(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", name))
