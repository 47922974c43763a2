"""Define the commands that call a form server. They exit 0 on success, 1 on an error and 2 on a timeout."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import orjson

from formwright.errors import FormwrightError
from formwright.server.browser import print_link, show_link
from formwright.server.client import (
    DEFAULT_TIMEOUT_SECONDS,
    Client,
    get_file_path,
    get_form_path,
    log_warnings,
    require_ephemeral,
)
from formwright.server.connection import HttpResponseError
from formwright.server.errors import HttpError, NoAnswer
from formwright.server.transport import run_blocking

_SECONDS_TYPE = click.FloatRange(0, 1e9)
_form_id_option = click.option("--form-id", required=True, help="The id that create printed.")
_spec_option = click.option(
    "--spec", required=True, help="A form: JSON text, a JSON or YAML file, or - for standard input."
)
_key_option = click.option("--key", help="An idempotency key: the same key gives the same form.")
_output_option = click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output."
)
_no_open_option = click.option("--no-open", is_flag=True, help="Do not open a browser.")
_timeout_option = click.option(
    "--timeout", type=_SECONDS_TYPE, default=DEFAULT_TIMEOUT_SECONDS, show_default=True, help="In seconds."
)


class ClientCommand(click.Command):
    """Passes the callback a client for `--host` and `--port`. Like formloop's CLI, prints errors on standard error."""

    errors_to_stderr = True
    usage_exit_code = 1

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.params += [
            click.Option(["--host"], help="The server's host. Default: FORMLOOP_HOST, or 127.0.0.1."),
            click.Option(["--port"], type=click.IntRange(1, 65535), help="Default: FORMLOOP_PORT, or 3847."),
        ]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.exit_code = self.usage_exit_code  # type: ignore[misc]
            raise

    def invoke(self, ctx: click.Context) -> None:
        try:
            ctx.params["client"] = Client(ctx.params.pop("host"), ctx.params.pop("port"))
            super().invoke(ctx)
        except (HttpError, NoAnswer) as error:
            click.echo(orjson.dumps(error.body), err=self.errors_to_stderr)
            ctx.exit(2 if error.status == "timeout" else 1)
        except BrokenPipeError:
            raise
        except (FormwrightError, OSError) as error:
            raise click.ClickException(str(error)) from error


class _ScriptCommand(ClientCommand):
    """Like formloop's Python script, prints one line of JSON, and prints errors on standard output."""

    errors_to_stderr = False
    usage_exit_code = 2


@click.command("ask", cls=ClientCommand)
@_spec_option
@_key_option
@_no_open_option
@_timeout_option
def ask_for_answers(client: Client, spec: str, key: str | None, no_open: bool, timeout: float) -> None:
    """Show a form and print the respondent's answers.

    \b
    Example:
      formwright ask --spec '{"title": "Release", "blocks": [{"kind": "yn", "title": "Ship it?"}]}'
    """
    require_ephemeral(source := _read_source(spec))
    created = run_blocking(client.create_form(source, key=key))
    log_warnings(created)
    if created.get("status", "pending") == "pending":
        (print_link if no_open else show_link)(created["form_url"])
    print_json(run_blocking(client.wait_for_submission(created["form_id"], timeout)))


@click.command("create", cls=ClientCommand)
@_spec_option
@_key_option
@_no_open_option
def create_form(client: Client, spec: str, key: str | None, no_open: bool) -> None:
    """Create a form and print its id and link.

    \b
    Example:
      formwright create --spec survey.yaml --no-open
    """
    created = run_blocking(client.create_form(_read_source(spec), key=key))
    print_json(created)
    if not no_open and created.get("status", "pending") == "pending":
        show_link(created["form_url"])


@click.command("wait", cls=ClientCommand)
@_form_id_option
@_timeout_option
@click.option(
    "--poll", type=_SECONDS_TYPE, default=3, show_default=True, help="Seconds between retries while the server is down."
)
def wait_for_answers(client: Client, form_id: str, timeout: float, poll: float) -> None:
    """Wait for an ephemeral form's answers and print them.

    \b
    Example:
      formwright wait --form-id ABC123 --timeout 600
    """
    print_json(run_blocking(client.wait_for_submission(form_id, timeout, retry_seconds=max(poll, 0.1))))


@click.command("wait-n", cls=_ScriptCommand)
@_form_id_option
@click.option("--n", "target_count", type=click.IntRange(0), required=True, help="How many submissions to wait for.")
@_timeout_option
@click.option("--poll", type=_SECONDS_TYPE, default=10, show_default=True, help="Seconds between reports of the count.")
def wait_for_submissions(client: Client, form_id: str, target_count: int, timeout: float, poll: float) -> None:
    """Wait for a persistent form's first N submissions.

    \b
    Example:
      formwright wait-n --form-id ABC123 --n 5
    """

    async def check_count(state: dict[str, Any]) -> bool | None:
        if state["count"] >= target_count or not state["persistent"]:  # Listing an ephemeral form reports the error.
            return True
        if state["status"] != "pending":
            raise NoAnswer(state["status"], form_id)
        click.echo(orjson.dumps({"waiting": True, "count": state["count"], "target": target_count}), err=True)
        return None

    interval = max(poll, 0.1)
    try:
        run_blocking(
            client.poll_state(
                form_id, check_count, timeout, retry_seconds=interval, poll_seconds=interval, count=target_count
            )
        )
    except HttpResponseError as error:
        raise (HttpError(404, "form not found", form_id=form_id) if error.status == 404 else error) from None
    _print_submissions(client, form_id, indent=False)


@click.command("list", cls=ClientCommand)
@_form_id_option
def list_submissions(client: Client, form_id: str) -> None:
    """Print a persistent form's submissions.

    \b
    Example:
      formwright list --form-id ABC123
    """
    _print_submissions(client, form_id, indent=True)


@click.command("list-submissions", cls=_ScriptCommand, hidden=True)
@_form_id_option
def list_submissions_line(client: Client, form_id: str) -> None:
    """Print a persistent form's submissions on one line.

    \b
    Example:
      formwright list-submissions --form-id ABC123
    """
    with _report_errors_as("list failed"):
        _print_submissions(client, form_id, indent=False)


@click.command("export-csv", cls=_ScriptCommand)
@_form_id_option
@_output_option
@click.option("--ids", is_flag=True, help="Head the columns with field ids instead of titles.")
@click.option("--bom", is_flag=True, help="Start with the byte order mark that Excel needs for accents.")
def export_csv(client: Client, form_id: str, output: Path | None, ids: bool, bom: bool) -> None:
    """Write a persistent form's submissions as CSV.

    \b
    Example:
      formwright export-csv --form-id ABC123 --output answers.csv
    """
    with _report_errors_as("export failed"):
        _save_response(client, f"{get_form_path(form_id)}/export.csv?ids={ids:d}&bom={bom:d}", output)


@click.command("download", cls=ClientCommand)
@click.option("--url", required=True, help="The url of a file in the answers.")
@_output_option
def download_file(client: Client, url: str, output: Path | None) -> None:
    """Download an uploaded file.

    \b
    Example:
      formwright download --url http://localhost:3847/api/forms/ABC123/files/DEF456 --output scan.pdf
    """
    _save_response(client, get_file_path(url), output)


@click.command("forms", cls=ClientCommand)
def list_forms(client: Client) -> None:
    """List every form with its status, count and results link.

    \b
    Example:
      formwright forms
    """
    print_json(run_blocking(client.request_json("GET", "/api/forms")))


@click.command("close", cls=ClientCommand)
@_form_id_option
def close_form(client: Client, form_id: str) -> None:
    """Stop accepting answers to a form, and keep the stored ones.

    \b
    Example:
      formwright close --form-id ABC123
    """
    print_json(run_blocking(client.request_json("POST", f"{get_form_path(form_id)}/close")))


@click.command("delete", cls=ClientCommand)
@_form_id_option
def delete_form(client: Client, form_id: str) -> None:
    """Permanently delete a form with its answers and uploads.

    \b
    Example:
      formwright delete --form-id ABC123
    """
    print_json(run_blocking(client.request_json("DELETE", get_form_path(form_id))))


def _read_source(spec: str) -> object:
    from formwright.frontend.documents import parse_document, read_document

    is_inline = spec.lstrip().startswith(("{", "["))
    return (parse_document(spec, "--spec") if is_inline else read_document(spec)).data


def print_json(result: object) -> None:
    click.echo(orjson.dumps(result, option=orjson.OPT_INDENT_2))


def _save_response(client: Client, path: str, output: Path | None) -> None:
    import shutil
    import tempfile

    # The download completes first, so that a failure leaves an existing `output` unchanged.
    with tempfile.TemporaryFile() as buffer:
        buffer.writelines(client.stream_content(path))
        size = buffer.tell()
        buffer.seek(0)
        with click.open_file(output or "-", "wb") as destination:
            shutil.copyfileobj(buffer, destination)
    if output:
        click.echo(orjson.dumps({"saved": str(output), "bytes": size}))


def _print_submissions(client: Client, form_id: str, indent: bool) -> None:
    sys.stdout.buffer.writelines(client.stream_content(f"{get_form_path(form_id)}/submissions?indent={indent:d}"))
    click.echo(b"")


@contextmanager
def _report_errors_as(message: str) -> Iterator[None]:
    try:
        yield
    except HttpResponseError as error:
        raise HttpError(error.status, message, code=error.status, body=error.text) from None
