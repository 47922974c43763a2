"""Define `formwright serve`, which runs the form server in the foreground."""

import os
from dataclasses import replace

import click

from formwright.errors import FormwrightError
from formwright.extras import require_extra
from formwright.limits import MAX_UPLOAD_BYTES
from formwright.server.defaults import DEFAULT_HOST, format_http_url

_MIB = 1024 * 1024

host_option = click.option(
    "--host", default=DEFAULT_HOST, envvar="FORMLOOP_HOST", show_default=True, help="The address to bind."
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), envvar="FORMLOOP_PORT", help="Default: the first free from 3847."
)
store_option = click.option(
    "--store", help='A SQLite path, a Redis URL or "memory". Default: FORMWRIGHT_STORE, or your data directory.'
)


@click.command("serve")
@host_option
@port_option
@store_option
@click.option("--spec", help="Your own spec file, for forms that use its field types.")
@click.option(
    "--max-upload-mib",
    type=click.IntRange(1, 256),
    default=MAX_UPLOAD_BYTES // _MIB,
    show_default=True,
    help="The size limit of one uploaded file.",
)
@click.option(
    "--upload-quota-mib", help="The size limit of all of a form's files. Default: FORMWRIGHT_UPLOAD_QUOTA_MIB, or 1024."
)
@click.option(
    "--submission-quota-mib",
    help="The size limit of all of a form's submissions. Default: FORMWRIGHT_SUBMISSION_QUOTA_MIB, or 1024.",
)
@click.option(
    "--retention-days", help="How long an ephemeral form's answers are kept. Default: FORMWRIGHT_RETENTION_DAYS, or 30."
)
@click.option(
    "--rate-limit",
    help="Submits, and uploads, per minute from one address; 0 for no limit. Default: FORMWRIGHT_RATE_LIMIT, or 3000.",
)
@click.option(
    "--reset-access", is_flag=True, help="Stop requiring the secret or basic auth that the store was last served with."
)
def run_server(
    host: str,
    port: int | None,
    store: str | None,
    spec: str | None,
    max_upload_mib: int,
    reset_access: bool,
    **limits: str | None,
) -> None:
    """Run the form server.

    \b
    Example:
      formwright serve --port 3847 --store forms.db
    """
    with require_extra("serve"):
        from formwright.api.surface import Surface
        from formwright.server import runner
        from formwright.server.app import create_app
        from formwright.server.authentication import create_sign_in_url
        from formwright.server.daemon import is_background_server
        from formwright.server.service import FormService
        from formwright.server.settings import Settings
        from formwright.server.store_setup import reset_access_requirements
        from formwright.server.stores import open_store

    def print_addresses(settings: Settings) -> None:
        click.echo(f"formwright server starting on {format_http_url(host, settings.port)}")
        # The output of a shared or background server goes to a log, which other users may be able to read.
        if not settings.secret and not is_background_server():
            click.echo(f"Sign in to see results: {create_sign_in_url(settings)}")

    async def serve_forms() -> None:
        overrides = {f"FORMWRIGHT_{name.upper()}": value for name, value in limits.items() if value is not None}
        # This rejects an unsafe host before it is bound.
        settings = Settings.from_environment(host, variables={**os.environ, **overrides})
        host_spec = Surface(spec=spec).spec if spec else None
        async with open_store(store) as opened_store:
            with runner.bind_socket(host, port) as listener:
                if reset_access:
                    await reset_access_requirements(opened_store)
                settings = replace(settings, port=listener.getsockname()[1], max_upload_bytes=max_upload_mib * _MIB)
                app = create_app(FormService(opened_store, settings, host_spec))
                await runner.serve_app(app, listener, lambda: print_addresses(settings))

    try:
        runner.run_event_loop(serve_forms())
    except (FormwrightError, OSError) as error:
        raise click.ClickException(str(error)) from error
    except KeyboardInterrupt:
        pass
