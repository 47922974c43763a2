"""Keep a submission as JSON text, since decoding a large one blocks the event loop."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple, Self, TypeVar

import orjson

from formwright.json_values import JsonObject
from formwright.server.forms import ServedForm
from formwright.server.json_body import estimate_value_count
from formwright.server.stores.base import MAX_BATCH_BYTES
from formwright.server.worker import run_in_worker

T = TypeVar("T")

_MAX_IN_PROCESS_VALUES = 50_000


class EncodedSubmission(NamedTuple):
    id: str
    fingerprint: str
    """A digest of the answers and the respondent."""
    content: bytes

    @classmethod
    def from_dict(cls, submission: JsonObject) -> Self:
        digest = hashlib.sha256(orjson.dumps([submission["answers"], submission.get("respondent")])).hexdigest()
        return cls(submission["submission_id"], digest, orjson.dumps(submission))

    @classmethod
    def from_record_data(cls, data: JsonObject) -> Self | None:
        """Return the submission in an ephemeral form's record. Format 1 holds an object in place of the text."""
        if not (submission := data.get("submission")):
            return None
        if isinstance(submission, dict):
            return cls.from_dict(submission)
        return cls(data["submission_id"], data["fingerprint"], submission.encode())

    def to_record_data(self) -> JsonObject:
        return {"submission": self.content.decode(), "submission_id": self.id, "fingerprint": self.fingerprint}


async def apply_to_submission(function: Callable[..., T], content: bytes, *arguments: object) -> T:
    """Call `function` with the decoded `content` and `arguments`, in the worker process if it has many values."""
    if estimate_value_count(content) > _MAX_IN_PROCESS_VALUES:
        return await run_in_worker(_decode_and_call, function, content, arguments)
    return _decode_and_call(function, content, arguments)


def is_large_batch(batch: list[bytes]) -> bool:
    """Return whether `batch` is one submission so large that decoding it in a thread would delay other requests."""
    return len(batch[0]) > MAX_BATCH_BYTES


def encode_response(submission: JsonObject, served_form: ServedForm) -> bytes:
    """Return the body of formloop's `/api/response/{id}`."""
    body = {
        "status": "ready",
        "formId": served_form.id,
        "formName": served_form.title,
        "submittedAt": submission["submitted_at"],
        "answers": served_form.get_owner_answers(submission),
        "answersById": submission["answers"],
        "source": "custom",
    }
    return orjson.dumps(body | ({"respondent": submission["respondent"]} if "respondent" in submission else {}))


def encode_review(submission: JsonObject, served_form: ServedForm, review_id: int) -> bytes:
    return orjson.dumps({"review_id": review_id, "answers": served_form.get_owner_answers(submission)})


def find_field_paths(submission: JsonObject, served_form: ServedForm, paths: list[str]) -> list[str]:
    return served_form.get_field_paths(submission["answers"], paths)


def _decode_and_call(function: Callable[..., T], content: bytes, arguments: tuple[object, ...]) -> T:
    return function(orjson.loads(content), *arguments)
