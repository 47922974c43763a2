"""Read the document from a converted form's answers, and validate it against the original schema."""

from itertools import islice
from typing import Any, NamedTuple

import jsonschema_rs
import orjson

from formwright.converters.json_schema.decoder import AnswerDecoder
from formwright.converters.json_schema.encoder import DocumentEncoder
from formwright.converters.json_schema.error_messages import Violation, describe_for_respondent, describe_schema_errors
from formwright.converters.json_schema.evaluation import ConditionEvaluator
from formwright.converters.json_schema.masking import mask_secret_values
from formwright.converters.json_schema.nodes import (
    Node,
    deserialize_tree,
    serialize_tree,
)
from formwright.converters.json_schema.references import SchemaResolver
from formwright.json_values import ABSENT, JsonObject, Path, format_path

_MAX_ERRORS = 100
_MAX_BYTES_FOR_ALL_ERRORS = 64 * 1024


class FieldError(NamedTuple):
    path: str
    """Of the field, such as `guests[1].age`; empty for the whole form."""
    code: str
    message: str
    limit: float | None = None
    """The number in `message`, for the page to put into its own translation."""


class DocumentMapping:
    """Relates a form's answers to the documents of the schema that it was converted from."""

    def __init__(
        self,
        resolver: SchemaResolver,
        root: Node,
        prefill: Any = ABSENT,
        secrets: list[str] | None = None,
        omits_defaults: bool = False,
    ) -> None:
        self.root = root
        self.prefill = prefill
        self._resolver = resolver
        self._evaluator = ConditionEvaluator(resolver)
        self._omits_defaults = omits_defaults
        self.encoder = DocumentEncoder(self._evaluator, secrets or ())

    @classmethod
    def from_json(cls, schema: JsonObject, stored: JsonObject) -> "DocumentMapping":
        root = deserialize_tree(stored["root"])
        return cls(
            SchemaResolver(schema), root, stored.get("prefill", ABSENT), stored["secrets"], stored["omits_defaults"]
        )

    def to_json(self) -> JsonObject:
        stored = {
            "root": serialize_tree(self.root),
            "secrets": list(self.encoder.placeholders),
            "omits_defaults": self._omits_defaults,
        }
        return stored if self.prefill is ABSENT else stored | {"prefill": self.prefill}

    def decode_answers(self, answers: JsonObject) -> tuple[Any, AnswerDecoder]:
        """Return the document, not yet validated, and the decoder that knows where each of its values came from."""
        decoder = AnswerDecoder(self._evaluator, self.encoder, self._omits_defaults)
        baseline = self.root.default if self.prefill is ABSENT else self.prefill
        return decoder.decode_document(self.root, answers, baseline), decoder

    def read_document(self, answers: JsonObject) -> tuple[Any, list[FieldError]]:
        """Return the document for answers that the form accepts, and the errors that the schema finds in it."""
        document, decoder = self.decode_answers(answers)
        violations = {violation.path: violation for violation in reversed(decoder.violations[:_MAX_ERRORS])}
        for violation in self.find_violations(document):
            violations.setdefault(_get_answer_path(decoder, violation.path), violation)
        return document, [
            FieldError(
                format_path(path),
                *describe_for_respondent(violation),
                violation.limit if type(violation.limit) in (int, float) else None,
            )
            for path, violation in violations.items()
        ]

    def find_violations(self, document: Any) -> list[Violation]:
        validator = self._resolver.validator
        try:
            validator.validate(document)
        except jsonschema_rs.ValidationError as first_error:
            # `iter_errors` builds all errors before it yields one, and a large document can have a million.
            is_large = len(orjson.dumps(document)) > _MAX_BYTES_FOR_ALL_ERRORS
            errors = [first_error] if is_large else validator.iter_errors(document)
            return list(islice(describe_schema_errors(errors), _MAX_ERRORS))
        return []

    def mask_secrets(self, document: Any) -> Any:
        return mask_secret_values(self.root, document)

    def get_field_paths(self, answers: JsonObject, document_paths: list[str]) -> list[str]:
        """Return the field, or else the nearest group, that each of `document_paths` was read from."""
        decoder = self.decode_answers(answers)[1]
        known = {format_path(path): answer_path for path, answer_path in decoder.answer_paths.items()}
        field_paths = []
        for path in document_paths:
            while path and path not in known:
                path = path[: max(path.rfind("."), path.rfind("["), 0)]
            field_paths.append(format_path(known[path]) if path else "")
        return field_paths


def _get_answer_path(decoder: AnswerDecoder, document_path: Path) -> Path:
    prefixes = (document_path[:length] for length in range(len(document_path), -1, -1))
    return next(decoder.answer_paths[prefix] for prefix in prefixes if prefix in decoder.answer_paths)
