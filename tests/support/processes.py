"""Run real form servers and Redis servers for tests and benchmarks."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

import redis

FORMWRIGHT = [sys.executable, "-m", "formwright"]
SETTING_PREFIXES = (
    *("FORMLOOP_", "FORMS_AUTH_", "KV_REST_", "UPSTASH_", "WEBHOOK_", "PUBLIC_BRIDGE_"),
    *(
        f"FORMWRIGHT_{name}"
        for name in ("STORE", "RETENTION_", "RATE_", "UPLOAD_", "SUBMISSION_", "SKIP_", "BACKGROUND")
    ),
)
DURABLE_REDIS_OPTIONS = ("--appendonly", "yes")


def create_clean_environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith(SETTING_PREFIXES)} | variables


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def create_bearer_header(credential):
    return {"Authorization": f"Bearer {credential}"}


def read_owner_token(data_home):
    return Path(data_home, "formwright/token").read_text()


class HttpResponse(NamedTuple):
    status: int
    headers: object
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)


class HttpClient:
    def __init__(self, port, headers=None):
        self.port, self.headers = port, headers or {}

    def __call__(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            content = json.dumps(body).encode() if isinstance(body, dict | list) else body
            connection.request(method, path, content, self.headers | (headers or {}))
            response = connection.getresponse()
            return HttpResponse(response.status, response.headers, response.read())
        finally:
            connection.close()

    def create_form(self, spec, headers=None, **body):
        response = self("POST", "/api/forms", {"spec": spec, **body}, headers)
        assert response.status == 200, response.content
        return response.json["form_id"]

    def submit_answers(self, form_id, answers, key=None, **body):
        headers = {"Idempotency-Key": key} if key else None
        return self("POST", f"/api/forms/{form_id}/submit", {"answers": answers, **body}, headers)


@contextmanager
def run_form_server(store, *options, port=0, preexec_fn=None, **variables):
    """Provide an anonymous `HttpClient` with the server's `process`, its `data_home` and an authenticated `owner`."""
    command = [*FORMWRIGHT, "serve", "--port", str(port), "--store", str(store), *options]
    with tempfile.TemporaryDirectory() as default_data_home:
        environment = {"XDG_DATA_HOME": default_data_home} | create_clean_environment(**variables)
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, preexec_fn=preexec_fn) as process:
            try:
                client = HttpClient(int(process.stdout.readline().rpartition(b":")[2]))
                client.process, client.data_home = process, environment["XDG_DATA_HOME"]
                credential = variables.get("WEBHOOK_SECRET") or read_owner_token(client.data_home)
                client.owner = HttpClient(client.port, create_bearer_header(credential))
                yield client
            finally:
                process.kill()


@contextmanager
def run_redis_server(port=None, options=DURABLE_REDIS_OPTIONS, directory=None):
    """Provide a Redis client with the server's `url` and `process`."""
    port = port or find_free_port()
    with tempfile.TemporaryDirectory() as default_directory:
        command = ["redis-server", "--port", str(port), "--bind", "127.0.0.1", "--save", "", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=directory or default_directory) as process:
            try:
                assert any(b"Ready to accept" in line for line in process.stdout)
                with redis.Redis("127.0.0.1", port, protocol=2) as client:
                    client.url, client.process = f"redis://127.0.0.1:{port}", process
                    yield client
            finally:
                process.kill()


def wait_until(condition, timeout=30):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"condition was still false after timeout={timeout} s"
        time.sleep(0.01)
    return result
