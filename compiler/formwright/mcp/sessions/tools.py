"""Implement form-mcp's eight tools and `hand_off_form`."""

from collections.abc import Callable
from dataclasses import replace

from formwright.api.masking import MASK
from formwright.api.surface import Surface
from formwright.errors import FormwrightError
from formwright.json_values import ABSENT, JsonObject, get_value_at
from formwright.mcp.form_presenter import FormPresenter, describe_unanswered_form
from formwright.mcp.sessions.catalog import Catalog
from formwright.mcp.sessions.handoffs import create_handoff
from formwright.mcp.sessions.llm_validation import LlmValidator
from formwright.mcp.sessions.path_parser import Edit, parse_edit, reject_masked_secrets
from formwright.mcp.sessions.reports import SessionReport
from formwright.mcp.sessions.repository import SessionRepository
from formwright.mcp.sessions.session import Session
from formwright.mcp.tools import STRING_SCHEMA, Tool, ToolCall, ToolResult, build_error_result, define_tool

_SESSION_ID = {"sessionId": STRING_SCHEMA}
_USER_ID = {"userId": STRING_SCHEMA}
_SET_VALUE_DESCRIPTION = (
    "Set one answer with path (like address.city or tags.0) and value, or several with values, keyed by path. "
    "A path with no value is cleared."
)
_HAND_OFF_DESCRIPTION = "Let the user finish the form, with your answers filled in. Call again to keep waiting."


class SessionTools:
    def __init__(self, catalog: Catalog, llm_validator: LlmValidator, presenter: FormPresenter) -> None:
        self._catalog, self._llm_validator, self._presenter = catalog, llm_validator, presenter
        self._sessions = SessionRepository(presenter.service)

    def define_tools(self) -> list[Tool]:
        edit = {"path": STRING_SCHEMA, "value": {"description": "Any JSON value."}, "values": {"type": "object"}}
        return [
            define_tool(self.list_forms, "List the forms that you can fill in.", {}, read_only=True),
            define_tool(self.start_form_session, "Start filling in a form.", {"formId": STRING_SCHEMA}, _USER_ID),
            define_tool(self.list_user_forms, "List the sessions started with a userId.", _USER_ID, read_only=True),
            define_tool(
                self.get_form_state, "Read all questions, answers and the nested document.", _SESSION_ID, read_only=True
            ),
            define_tool(self.set_field_value, _SET_VALUE_DESCRIPTION, _SESSION_ID, edit),
            define_tool(self.next_question, "Go to the next question that applies.", _SESSION_ID),
            define_tool(self.previous_question, "Go to the previous question that applies.", _SESSION_ID),
            define_tool(
                self.validate_form, "Check all answers, with the form's LLM checks. Call it last.", _SESSION_ID
            ),
            replace(
                define_tool(self.hand_off_form, _HAND_OFF_DESCRIPTION, _SESSION_ID), app_surface=Surface(spec="rich")
            ),
        ]

    async def list_forms(self, _: ToolCall) -> ToolResult:
        forms, errors = self._catalog.read_forms()
        return {"forms": [entry.describe_form() for entry in forms.values()]} | ({"errors": errors} if errors else {})

    async def start_form_session(self, call: ToolCall) -> ToolResult:
        if not (entry := self._catalog.read_forms().forms.get(call.arguments["formId"])):
            raise FormwrightError(f"Form not found: {call.arguments['formId']}")
        session = await self._sessions.create_session(entry, call.arguments.get("userId", ""))
        return SessionReport(session).describe_cursor()

    async def list_user_forms(self, call: ToolCall) -> ToolResult:
        sessions = self._sessions.iterate_user_sessions(call.arguments["userId"])
        return {"sessions": [SessionReport(session).summary async for session in sessions]}

    async def get_form_state(self, call: ToolCall) -> ToolResult:
        return SessionReport(await self._sessions.update_session(call.arguments["sessionId"])).describe_state()

    async def set_field_value(self, call: ToolCall) -> ToolResult:
        arguments, edits = call.arguments, list[Edit]()
        values: JsonObject = arguments.get("values", {})
        if "path" in arguments:
            values = values | {arguments["path"]: arguments.get("value", ABSENT)}
        elif not values or arguments.get("value") not in (None, ""):
            raise FormwrightError('[{"code":"required","path":["path"],"message":"Give path and value, or values."}]')

        def apply_values(session: Session) -> None:
            edits[:] = [parse_edit(session.questions, path, value) for path, value in values.items()]
            session.apply_edits(edits)
            reject_masked_secrets(session.form, session.state.answers, edits)

        report = await self._update_and_report(call, apply_values)
        fields = report.describe_fields(edit.question_path for edit in edits if edit.question_path is not None)
        changed_fields = {"fields": fields} if arguments.get("values") else {"field": next(iter(fields.values()))}
        return {"session": report.summary, **changed_fields, "problems": report.list_errors()}

    async def next_question(self, call: ToolCall) -> ToolResult:
        return (await self._update_and_report(call, lambda session: session.move_cursor(1))).describe_cursor()

    async def previous_question(self, call: ToolCall) -> ToolResult:
        return (await self._update_and_report(call, lambda session: session.move_cursor(-1))).describe_cursor()

    async def validate_form(self, call: ToolCall) -> ToolResult:
        session_id = call.arguments["sessionId"]
        session = await self._sessions.update_session(session_id, lambda session: session.store_llm_results({}, {}))
        report = SessionReport(session)
        if values := session.get_unvalidated_values():
            # The LLM receives a secret only if the form's author put a validator on that very question.
            masked_values = {path: get_value_at(report.document, session.questions[path].steps) for path in values}
            sent_values = {path: values[path] if value == MASK else value for path, value in masked_values.items()}
            validation = self._llm_validator.validate_values(sent_values, session.definition.llm_validators)
            results = await call.await_with_progress(validation, "Running the LLM checks")
            report = await self._update_and_report(call, lambda session: session.store_llm_results(values, results))
        return report.describe_validation() | {"fields": report.describe_fields(session.questions)}

    async def hand_off_form(self, call: ToolCall) -> ToolResult:
        session = await self._sessions.update_session(session_id := call.arguments["sessionId"])
        if not session.state.has_unreported_handoff:
            handoff = session.state.handoff or await create_handoff(session, self._presenter.service)
            if is_new := not session.state.handoff:
                await self._sessions.update_session(session_id, lambda session: session.set_handoff(handoff))
                if call.supports_apps:
                    return await self._presenter.present_in_app(handoff["form_id"], "Then call validate_form.")
            state = await self._presenter.present_form(call, handoff["form_id"], is_new=is_new)
            if state.status == "pending":
                next_step = "No answer yet. Show the user form_url, then call hand_off_form again."
                return {"status": "pending", "form_id": state.form_id, "form_url": state.form_url, "next": next_step}
            if state.status != "submitted":
                await self._sessions.update_session(session_id, Session.set_handoff)
                return build_error_result(describe_unanswered_form(state))
        return {"status": "submitted"} | (
            await self._update_and_report(call, Session.set_handoff)
        ).describe_validation()

    async def _update_and_report(self, call: ToolCall, update: Callable[[Session], object]) -> SessionReport:
        return SessionReport(await self._sessions.update_session(call.arguments["sessionId"], update))
