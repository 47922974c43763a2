"""Test how clients start, verify, restart and stop the local server."""

import json
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import formwright as fw
from formwright.server import server_checks
from formwright.server.client import Client
from formwright.server.owner_token import load_or_create_token
from formwright.server.transport import run_blocking
from tests.server.command_runner import run_command
from tests.server.samples import HOST_SPEC, QUESTION, RATING
from tests.support.processes import HttpClient, find_free_port, run_form_server, wait_until


@pytest.fixture
def unused_port(monkeypatch):
    """The port at which clients start a background server, which is stopped after the test."""
    port = find_free_port()
    monkeypatch.setenv("FORMLOOP_PORT", str(port))
    yield port
    run_command("stop", "--port", port)


@contextmanager
def run_stub_server(handler_class):
    with HTTPServer(("127.0.0.1", 0), handler_class) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def start_waiting(pool, client, form_id):
    """Return a future for the form's final status, once the client has connected."""
    has_connected = threading.Event()

    async def get_final_status(state):
        has_connected.set()
        return None if state["status"] == "pending" else state["status"]

    future = pool.submit(run_blocking, client.poll_state(form_id, get_final_status, 30, retry_seconds=0.05))
    assert has_connected.wait(30)
    return future


def test_background_server_inherits_the_secret_and_is_controlled_by_status_and_stop(unused_port, monkeypatch):
    monkeypatch.setenv("WEBHOOK_SECRET", "sesame")
    stopped_status = run_command("status")
    assert (stopped_status.exit_code, json.loads(stopped_status.stdout)["running"]) == (1, False)
    form_id = fw.create_form(QUESTION).form_id
    status = json.loads(run_command("status").stdout)
    assert (status["version"], status["access"], status["background"]) == (fw.__version__, "secret", True)
    assert "/sign-in?token=" in status["sign_in_url"]
    with monkeypatch.context() as patch:
        patch.setenv("FORMLOOP_SECRET", "wrong")
        for arguments in (["wait", "--form-id", form_id], ["stop"]):
            assert json.loads(run_command(*arguments).stderr) == {"error": "unauthorized"}
    assert [json.loads(run_command("stop").stdout)["stopped"] for _ in range(2)] == [True, False]


def test_wait_restarts_a_killed_background_server_with_its_settings(unused_port, monkeypatch, tmp_path):
    monkeypatch.setenv("FORMWRIGHT_STORE", str(tmp_path / "other.db"))
    monkeypatch.setenv("WEBHOOK_SECRET", "sesame")
    monkeypatch.setenv("FORMWRIGHT_RETENTION_DAYS", "365")
    form_id = fw.create_form(QUESTION).form_id
    for name in ("FORMWRIGHT_STORE", "WEBHOOK_SECRET", "FORMWRIGHT_RETENTION_DAYS"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("FORMLOOP_SECRET", "sesame")
    with pytest.raises(fw.FormwrightError, match=r"other\.db.*forms\.db"):
        fw.create_form(QUESTION)

    def get_process_id():
        return (run_blocking(Client().fetch_server_status()) or {})["pid"]

    def is_restarted():
        try:
            return get_process_id() != killed_process_id
        except fw.FormwrightError:
            return False

    with ThreadPoolExecutor(1) as pool:
        final_status = start_waiting(pool, Client(), form_id)
        os.kill(killed_process_id := get_process_id(), signal.SIGKILL)
        wait_until(is_restarted)
        assert float(run_blocking(Client().fetch_server_status())["limits"]["FORMWRIGHT_RETENTION_DAYS"]) == 365
        assert HttpClient(unused_port).submit_answers(form_id, {"word": "a"}).status == 200
        assert final_status.result() == "submitted"


def test_wait_does_not_restart_a_stopped_server_but_resumes_when_it_starts(unused_port, tmp_path):
    form_id, client, retry_delays = fw.create_form(QUESTION).form_id, Client(), []
    sleep_for = client.transport.sleep_for
    client.transport.sleep_for = lambda seconds: retry_delays.append(seconds) or sleep_for(seconds)
    with ThreadPoolExecutor(1) as pool:
        final_status = start_waiting(pool, client, form_id)
        assert run_command("stop").exit_code == 0
        retry_delays.clear()
        wait_until(lambda: len(retry_delays) >= 3, timeout=10)
        assert run_command("status").exit_code == 1
        fw.submit_answers(form_id, {"word": "a"})
        assert final_status.result() == "submitted"
    assert "sign-in" not in (tmp_path / "data/formwright/server.log").read_text()


def test_wait_and_a_host_spec_survive_a_restart_by_the_owner(tmp_path, capfd):
    (tmp_path / "acme.yaml").write_text(HOST_SPEC)
    store, port = tmp_path / "forms.db", find_free_port()
    with ThreadPoolExecutor(1) as pool:
        with run_form_server(store, "--spec", str(tmp_path / "acme.yaml"), port=port) as server:
            form_id = server.owner.create_form(RATING)
            final_status = start_waiting(pool, Client(port=port), form_id)
            server.process.terminate()
            server.process.wait()
        with run_form_server(store, port=port) as server:
            assert server("GET", f"/forms/{form_id}").status == 200
            assert [server.submit_answers(form_id, {"stars": stars}).status for stars in (6, 5)] == [400, 200]
            assert final_status.result() == "submitted"
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("variable", "value", "expected_parts"),
    [
        ("FORMWRIGHT_STORE", "other.db", ["/forms.db", "/other.db"]),
        ("FORMWRIGHT_STORE", "redis://:password@127.0.0.1:1/2", ["/forms.db", "redis://127.0.0.1:1/2"]),
        ("WEBHOOK_SECRET", "password", ["has no WEBHOOK_SECRET"]),
        ("FORMS_AUTH_USER", "team", ["FORMS_AUTH_USER=team"]),
        ("PUBLIC_BRIDGE_URL", "https://a.example", ["PUBLIC_BRIDGE_URL=https://a.example"]),
    ],
)
def test_client_rejects_a_server_with_other_settings(local_server, monkeypatch, variable, value, expected_parts):
    monkeypatch.setenv(variable, value)
    result = run_command("create", "--no-open", "--spec", json.dumps(QUESTION))
    assert result.exit_code == 1
    assert [part for part in [*expected_parts, "password"] if part in result.stderr] == expected_parts
    assert run_command("status").exit_code == 0


def test_client_rejects_a_server_of_another_version(local_server, monkeypatch):
    monkeypatch.setattr(server_checks, "__version__", "99.0")
    assert f"is version {fw.__version__}, but this client is version 99.0" in run_command("forms").stderr


def test_client_rejects_another_users_server_at_the_default_address(http, monkeypatch):
    monkeypatch.setattr("formwright.server.connection.DEFAULT_PORT", http.port)
    with pytest.raises(fw.FormwrightError, match=r"another user or data directory\. Use another --port"):
        fw.create_form(QUESTION)


def test_client_warns_about_another_users_server_at_an_explicit_port(http, monkeypatch, caplog):
    monkeypatch.setenv("FORMLOOP_PORT", str(http.port))
    fw.create_form(QUESTION)
    monkeypatch.setenv("XDG_DATA_HOME", http.data_home)
    fw.create_form(QUESTION)
    assert ["another user" in message for message in caplog.messages] == [True]


def test_token_is_not_sent_to_a_server_that_cannot_prove_that_it_has_it():
    received_headers = []

    class StatusHandler(BaseHTTPRequestHandler):
        def do_GET(self):
            received_headers.append(str(self.headers))
            self.send_response_only(200)
            self.end_headers()
            status = {"version": fw.__version__, "access": "token", "authorized": False, "proof": "0" * 64}
            self.wfile.write(json.dumps(status).encode())

    token = load_or_create_token()
    with run_stub_server(StatusHandler) as port:
        run_command("forms", "--port", port)
    assert [token in headers for headers in received_headers] == [False, False]


def test_truncated_download_fails_and_writes_no_file(tmp_path, monkeypatch):
    class TruncatingHandler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(404 if self.path.startswith("/api/status") else 200)
            self.send_header("Content-Length", "0" if self.path.startswith("/api/status") else "10")
            self.end_headers()
            self.wfile.write(b"1234")

    with run_stub_server(TruncatingHandler) as port:
        monkeypatch.setenv("FORMLOOP_URL", f"http://127.0.0.1:{port}")
        result = run_command("download", "--url", "/api/forms/a/files/b", "--output", tmp_path / "scan")
    assert (result.exit_code, "6 bytes missing" in result.stderr, (tmp_path / "scan").exists()) == (1, True, False)


def test_startup_failure_is_reported_unless_a_hosted_server_is_configured(http, monkeypatch):
    monkeypatch.setenv("FORMS_AUTH_PASSWORD", "without a user")
    monkeypatch.setenv("FORMLOOP_LOCAL_URL", f"http://127.0.0.1:{find_free_port()}")
    assert "Set both FORMS_AUTH_USER" in run_command("forms").stderr
    monkeypatch.setenv("FORMLOOP_HOSTED_URL", f"http://127.0.0.1:{http.port}")
    assert run_command("create", "--no-open", "--spec", json.dumps(QUESTION)).exit_code == 0
    monkeypatch.setenv("FORMLOOP_URL", os.environ["FORMLOOP_LOCAL_URL"])
    assert "refused" in run_command("wait", "--form-id", "a").stderr


def test_serve_rejects_a_busy_port_and_a_public_host_without_a_secret(http):
    for arguments, cause in [(["--port", http.port], "in use"), (["--host", "0.0.0.0"], "WEBHOOK_SECRET")]:
        result = run_command("serve", "--store", "memory", *arguments)
        assert (result.exit_code, cause in result.stderr) == (1, True)


def test_response_from_another_program_names_the_address(http, monkeypatch):
    url = f"http://127.0.0.1:{http.port}/forms"
    monkeypatch.setenv("FORMLOOP_LOCAL_URL", url)
    assert f"{url} is another program" in run_command("wait", "--form-id", "a").stderr
    monkeypatch.setenv("FORMLOOP_URL", url)
    assert f"HTTP 404 from {url}" in run_command("wait", "--form-id", "a").stderr


def test_missing_extra_is_reported_without_starting_a_server(monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    assert 'pip install ".[serve]"' in run_command("forms", "--port", find_free_port()).stderr
