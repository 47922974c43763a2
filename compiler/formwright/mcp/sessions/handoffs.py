"""Serve a session's form to a respondent, and apply their changes to the session."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import chain

from formwright.errors import FormwrightError
from formwright.json_values import ABSENT, JsonObject, get_value_at, is_json_equal, set_value_at
from formwright.mcp.sessions.path_parser import Edit
from formwright.mcp.sessions.session import Session
from formwright.providers.attachments import decode_attachment
from formwright.server.errors import FormNotFoundError
from formwright.server.forms import SubmittedAnswers
from formwright.server.service import FormService
from formwright.server.uploads import iterate_file_values


async def create_handoff(session: Session, service: FormService) -> JsonObject:
    """Create a form prefilled with the session's answers, valid or not, and return the session's `handoff`."""
    initial = deepcopy(session.state.answers)
    for question in session.questions.values():
        # A form accepts only its own uploads. A remote file stays in the session unless the respondent replaces it.
        is_file_question = "file" in (question.schema.get("type"), get_value_at(question.schema, ("items", "type")))
        if is_file_question and _list_files(get_value_at(initial, question.steps), "remote"):
            set_value_at(initial, question.steps, ABSENT)
    source = {key: value for key, value in session.form.source.items() if key != "persistent"}
    values = session.form.get_prefill(initial) if initial else None
    created = await service.create_form(source, values=values, allow_invalid_values=True)
    return {"form_id": created["form_id"], "given": initial}


async def apply_handoff_submission(session: Session, service: FormService) -> None:
    """Apply the respondent's changes, if submitted, and keep the agent's concurrent writes to other paths."""
    if handoff := session.state.handoff:
        try:
            submission = await service.read_answer(handoff["form_id"])
        except FormNotFoundError:
            session.set_handoff(None)
            return
        if submission:
            await _restore_inline_files(service, submission, handoff["given"])
            # The page can also offer a root of another type, which a session cannot hold.
            if isinstance(submission.answers, dict):
                session.apply_edits(_find_respondent_edits(session, handoff["given"], submission.answers))
            session.set_handoff(None, has_unreported_handoff=True)


async def _restore_inline_files(service: FormService, submission: SubmittedAnswers, initial: JsonObject) -> None:
    """Replace each upload in `submission.answers` that is a stored copy of an inline file in `initial`, in place."""
    served_form = await service.get_served_form(submission.form_id)
    if not served_form.file_answers:
        return
    for path, upload in iterate_file_values(served_form.questionnaire.questions, submission.answers):
        for file in _list_files(get_value_at(initial, path), "inline"):
            if all(file.get(key) == upload[key] for key in ("name", "mime", "size")) and isinstance(
                file.get("dataUrl"), str
            ):
                _, content = await service.download_file(served_form.id, upload["url"].rpartition("/")[2])
                with suppress(FormwrightError):  # The agent's `dataUrl` may be invalid.
                    if decode_attachment(file).data == content:
                        upload.clear()
                        upload.update(file)
                        break


def _list_files(answer: object, kind: str) -> list[JsonObject]:
    values = answer if isinstance(answer, list) else [answer]
    return [value for value in values if isinstance(value, dict) and value.get("kind") == kind]


def _find_respondent_edits(session: Session, initial: JsonObject, submitted: JsonObject) -> list[Edit]:
    """Return the differences between the `initial` and `submitted` documents that the respondent made."""
    questions = {question.steps: question for question in session.questions.values()}
    validate_answers = session.form.validate_answers
    displayed_paths = validate_answers(initial).required.keys() | validate_answers(submitted).required.keys()

    def diff_values(steps: tuple[str, ...], parent_path: str | None) -> Iterator[Edit]:
        question = questions.get(steps)
        old_value, new_value = get_value_at(initial, steps), get_value_at(submitted, steps)
        if is_json_equal(old_value, new_value) or (
            question and new_value is ABSENT and question.path not in displayed_paths
        ):
            return
        path = question.path if question else parent_path
        objects = [value for value in (old_value, new_value) if value is not ABSENT]
        if (not steps or (question and question.is_group)) and all(isinstance(value, dict) for value in objects):
            for key in dict.fromkeys(chain(*objects)):
                yield from diff_values((*steps, key), path)
            return
        is_untouched_default = (
            question and old_value is ABSENT and is_json_equal(new_value, question.schema.get("default", ABSENT))
        )
        # A default yields to a value that the agent set while the page was open.
        if not is_untouched_default or get_value_at(session.state.answers, steps) is ABSENT:
            yield Edit(path, steps, new_value)

    return list(diff_values((), None))
