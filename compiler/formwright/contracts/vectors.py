"""Generate test vectors for implementations in any language, in the format that docs/testing.md describes."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

import orjson

from formwright.api.questionnaire import Questionnaire
from formwright.api.surface import Surface
from formwright.contracts.coverage import MAX_TYPES_PER_SHARED_KEY, SharedKeyFilter, list_covering_forms
from formwright.ir.model import FIELD, Spec
from formwright.json_values import JsonObject
from formwright.runtime.errors import Problem
from formwright.runtime.results import FormResult
from formwright.testing.sampling.answers import sample_answers, walk_questions
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.forms import sample_form
from formwright.testing.sampling.hints import RuleHints, collect_answer_hints
from formwright.testing.sampling.invalid_answers import AnswerEditor, BrokenAnswers
from formwright.testing.sampling.invalid_forms import BrokenForm, generate_rule_violations, generate_shape_violations
from formwright.testing.sampling.rule_cases import find_answer_rule_cases, find_form_rule_cases
from formwright.testing.sampling.schema_paths import ITEM_STEP, SchemaPath, ValueLocation, find_locations, walk_fields

VECTOR_FORMAT = 2
DEFAULT_RANDOM_FORM_COUNT = 50

_VISIBILITY_SAMPLE_COUNT = 6
_LARGE_FORM_FIELD_COUNT = 3
_MAX_LARGE_FORM_SEARCHES_PER_KEY = 3


def generate_vector_lines(
    name: str,
    surface: Surface,
    seed: int = 0,
    random_form_count: int = DEFAULT_RANDOM_FORM_COUNT,
    report_warning: Callable[[str], object] = warnings.warn,
) -> Iterator[bytes]:
    """Yield the cases of the rules and the covering forms, which do not depend on `seed`, then random ones."""
    inputs = [(form, SeededChoiceSource(0)) for form in list_covering_forms(surface)]
    for index in range(random_form_count):
        choices = SeededChoiceSource(f"{seed}/{index}")
        inputs.append((sample_form(surface, choices), choices))
    generator = _CaseGenerator(surface)
    counts_by_kind: Counter[str] = Counter()
    rule_cases = generator.generate_rule_cases(lambda message: report_warning(f"{name}: {message}"))
    for case in chain(rule_cases, *(generator.generate_cases(form, choices) for form, choices in inputs)):
        kind = case["kind"]
        counts_by_kind[kind] += 1
        header = {"format": VECTOR_FORMAT, "surface": name, "id": f"{kind}-{counts_by_kind[kind]}"}
        yield orjson.dumps(record_result(surface, header | case), option=orjson.OPT_APPEND_NEWLINE)


def record_result(surface: Surface, case: JsonObject) -> JsonObject:
    """Return `case` with the result that `surface` gives for its `form` and `answers`."""
    form = case["form"]
    if case["kind"] == "visibility":
        return case | {"visible": surface.get_visible_fields(form, case["answers"])}
    if case["kind"] == "answers":
        result = surface.validate_answers(form, case["answers"])
        data = {"data": result.data} if result.success else {}
        return case | {"valid": result.success, "errors": _serialize_problems(result.errors)} | data
    strict = _serialize_form_result(surface.validate(form), form)
    lenient = _serialize_form_result(surface.validate(form, "lenient"), form) if strict["errors"] else strict
    return case | strict | ({"lenient": lenient} if lenient != strict else {})


def _serialize_form_result(result: FormResult, form: object) -> JsonObject:
    problems = {"errors": _serialize_problems(result.errors), "warnings": _serialize_problems(result.warnings)}
    return {"valid": result.success, **problems, **({} if result.form in (None, form) else {"data": result.form})}


def _serialize_problems(problems: list[Problem]) -> list[JsonObject]:
    return [problem._asdict() for problem in problems]


def _describe_error(broken: BrokenForm | BrokenAnswers) -> JsonObject:
    return {"level": broken.level, "error": {"path": broken.path, "code": broken.code}}


class _CaseGenerator:
    """Generates test cases, with one invalid case per error code and schema path."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._counts: Counter[tuple[object, ...]] = Counter()
        self._shared_key_filter = SharedKeyFilter()

    def generate_cases(self, form: JsonObject, choices: ChoiceSource) -> Iterator[JsonObject]:
        yield {"kind": "form", "level": "schema", "form": form}
        yield from self._generate_invalid_form_cases(form)
        questionnaire, hints = self._surface.questionnaire(form), collect_answer_hints(self._surface.spec, form)
        with suppress(NoSampleError):
            yield from self._generate_answer_cases(questionnaire, choices, hints)
            yield from self._generate_visibility_cases(questionnaire, choices, hints)

    def generate_rule_cases(self, report_warning: Callable[[str], object]) -> Iterator[JsonObject]:
        for cases, messages in (find_form_rule_cases(self._surface), find_answer_rule_cases(self._surface)):
            for message in messages:
                report_warning(message)
            for form, violation in cases:
                yield from self.generate_cases(form, ChoiceSource())
                if isinstance(violation, BrokenForm):
                    yield {"kind": "form", **_describe_error(violation), "form": violation.form}
                else:
                    yield {"kind": "answers", **_describe_error(violation), "form": form, "answers": violation.answers}

    def _count_occurrence(self, *key: object) -> int:
        """Return the number of earlier calls with `key`."""
        self._counts[key] += 1
        return self._counts[key] - 1

    def _generate_invalid_form_cases(self, form: JsonObject) -> Iterator[JsonObject]:
        surface = self._surface
        for steps, location in _walk_relative_locations(surface.spec, form):
            if not self._shared_key_filter.is_selected(steps, location.shape):
                continue
            broken_forms: list[BrokenForm] = []
            if not self._count_occurrence(steps):
                broken_forms += generate_shape_violations(surface, form, location)
            if self._needs_rule_search(steps, len(form["fields"])):
                broken_forms += generate_rule_violations(surface, form, location)
            for invalid_case in broken_forms:
                key = invalid_case.path.rpartition(".")[2].partition("[")[0]
                is_repeated = self._count_occurrence(steps, invalid_case.code, key) or (
                    invalid_case.code == "missing-key"
                    and self._count_occurrence("missing-key", steps[3:], key) >= MAX_TYPES_PER_SHARED_KEY
                )
                if not is_repeated:
                    yield {"kind": "form", **_describe_error(invalid_case), "form": invalid_case.form}

    def _needs_rule_search(self, steps: SchemaPath, field_count: int) -> bool:
        """Select each size of form once, because the rest of the form decides whether an edit violates a rule."""
        if self._count_occurrence(steps, min(field_count, _LARGE_FORM_FIELD_COUNT)):
            return False
        # The first three steps select the field type.
        return (
            field_count < _LARGE_FORM_FIELD_COUNT
            or self._count_occurrence("large", steps[:2], steps[3:]) < _MAX_LARGE_FORM_SEARCHES_PER_KEY
        )

    def _generate_answer_cases(
        self, questionnaire: Questionnaire, choices: ChoiceSource, hints: RuleHints
    ) -> Iterator[JsonObject]:
        form = questionnaire.form
        # Ajv ignores a property named `__proto__`, so it would disagree with the cases of level "schema".
        if any(field["id"] == "__proto__" for field in walk_fields(form)):
            return
        answers = sample_answers(questionnaire, choices, True, hints)
        counts = [
            self._count_occurrence("answers", question.field["type"], *question.answer, question.locked)
            for _, question in walk_questions(questionnaire.questions, answers)
        ]
        if len(counts) > 1 or 0 in counts:
            yield {"kind": "answers", "level": "schema", "form": form, "answers": answers}
        editor = AnswerEditor(questionnaire, answers)
        for edit in editor.generate_keyword_edits():
            key = ("answers", edit.field_type, len(edit.path) > 1, edit.code, type(edit.value))
            if not self._counts[key] and (invalid_case := editor.break_answers(edit)):
                self._counts[key] += 1
                yield {
                    "kind": "answers",
                    **_describe_error(invalid_case),
                    "form": form,
                    "answers": invalid_case.answers,
                }

    def _generate_visibility_cases(
        self, questionnaire: Questionnaire, choices: ChoiceSource, hints: RuleHints
    ) -> Iterator[JsonObject]:
        if any("showIf" in field for field in walk_fields(questionnaire.form)):
            samples = (sample_answers(questionnaire, choices, True, hints) for _ in range(_VISIBILITY_SAMPLE_COUNT))
            answers_by_result: dict[frozenset[str], JsonObject] = {}
            for answers in ({}, *samples):
                answers_by_result.setdefault(frozenset(questionnaire.visible(answers)), answers)
            for answers in answers_by_result.values():
                yield {"kind": "visibility", "form": questionnaire.form, "answers": answers}


def _walk_relative_locations(spec: Spec, form: JsonObject) -> Iterator[tuple[SchemaPath, ValueLocation]]:
    """Yield each location with its steps from the innermost named shape, since recursion makes paths unbounded."""
    prefixes: dict[SchemaPath, SchemaPath] = {}
    for location in find_locations(spec, form):
        schema_path, ref = location.schema_path, location.shape.ref
        steps = (*prefixes.get(schema_path[:-1], ()), *schema_path[-1:])
        prefixes[schema_path] = ("fields", ITEM_STEP) if ref == FIELD else (ref, *steps[-1:]) if ref else steps
        yield steps, location
