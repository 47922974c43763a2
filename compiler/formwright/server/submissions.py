"""Validate a submission, on the event loop only if that is certain to be fast."""

import asyncio
import time
from collections.abc import Sequence
from weakref import WeakValueDictionary

from formwright.converters.definition import get_validator
from formwright.json_values import JsonObject
from formwright.runtime.answers.values import validate_answer
from formwright.runtime.errors import Problem
from formwright.server.encoded_submission import EncodedSubmission
from formwright.server.errors import InvalidAnswersError
from formwright.server.forms import ServedForm, format_timestamp
from formwright.server.json_body import estimate_value_count, is_large_body, parse_json_object
from formwright.server.uploads import SubmittedFiles, extract_files
from formwright.server.worker import run_in_worker

_MAX_EVENT_LOOP_BYTES = 64 * 1024
_MAX_EVENT_LOOP_VALUES = 1000
# The native pattern matcher holds the GIL, for a time proportional to the pattern's size times the text's length.
_MAX_IN_PROCESS_PATTERN_BYTES = 4 * 1024
_RESPONDENT_ANSWERS: dict[str, JsonObject] = {
    "name": {"type": "string", "maxLength": 1000},
    "email": {"type": "string", "format": "email"},
}


class SubmissionValidator:
    def __init__(self) -> None:
        self._form_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def prepare_submission(
        self, served_form: ServedForm, body: bytes, submission_id: str, base_url: str
    ) -> tuple[EncodedSubmission, SubmittedFiles]:
        """Validate the JSON `{answers, respondent}` in `body`. Raise `InvalidAnswersError` with each invalid field."""
        arguments = (served_form, body, submission_id, base_url)
        is_small = len(body) <= _MAX_EVENT_LOOP_BYTES and estimate_value_count(body) <= _MAX_EVENT_LOOP_VALUES
        if is_small and served_form.has_linear_validation:
            return _validate_and_encode(*arguments)
        if is_large_body(body):
            return await run_in_worker(_validate_and_encode, *arguments)
        # One job per form, so that one form's respondents cannot fill the thread pool or the worker's queue.
        async with self._form_locks.setdefault(served_form.id, asyncio.Lock()):
            if served_form.may_have_patterns and len(body) > _MAX_IN_PROCESS_PATTERN_BYTES:
                return await run_in_worker(_validate_and_encode, *arguments, queue="pattern")
            return await asyncio.to_thread(_validate_and_encode, *arguments)


def _validate_and_encode(
    served_form: ServedForm, body: bytes, submission_id: str, base_url: str
) -> tuple[EncodedSubmission, SubmittedFiles]:
    request = parse_json_object(body)
    options = served_form.form.get("respondent")
    is_required = isinstance(options, dict) and options.get("required", True)
    respondent, problems = _validate_respondent(request.get("respondent"), is_required)
    result = served_form.questionnaire.validate({} if request.get("answers") is None else request["answers"])
    submission: JsonObject = {"submission_id": submission_id, "form_id": served_form.id, "answers": result.data}
    document_errors: Sequence[Sequence[object]] = ()
    if result.data is not None and served_form.mapping:
        submission["document"], document_errors = served_form.mapping.read_document(result.data)
    if problems or result.errors or document_errors:
        is_respondent_missing = any(problem.code == "required" for problem in problems)
        error = "respondent required (name + email)" if is_respondent_missing else "invalid answers"
        raise InvalidAnswersError([*problems, *result.errors, *document_errors], error)
    files = extract_files(served_form, submission["answers"], base_url)
    if respondent:
        submission["respondent"] = respondent
    submission["submitted_at"] = format_timestamp(time.time())
    return EncodedSubmission.from_dict(submission), files


def _validate_respondent(respondent: object, is_required: bool) -> tuple[JsonObject, list[Problem]]:
    if respondent is None and not is_required:
        return {}, []
    respondent = {} if respondent is None else respondent
    if not isinstance(respondent, dict):
        return {}, [Problem("respondent", "type", "Send an object with a name and an email.")]
    validated_answers, problems = {}, []
    for name, answer in _RESPONDENT_ANSWERS.items():
        value = respondent.get(name)
        value = value.strip() if isinstance(value, str) else value
        if value not in (None, ""):
            validated_answers[name], errors = validate_answer(
                get_validator(None).rules, answer, value, ("respondent", name)
            )
            problems += errors
        elif is_required:
            problems.append(Problem(f"respondent.{name}", "required", "This needs an answer."))
    return validated_answers, problems
