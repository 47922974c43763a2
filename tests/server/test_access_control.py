"""Test authentication, host and origin checks, and rate limits."""

import stat
from base64 import b64encode
from pathlib import Path
from urllib.parse import urljoin

import pytest
from click.testing import CliRunner

from formwright import FormwrightError
from formwright.cli import main
from formwright.server import authentication
from formwright.server.settings import Settings
from tests.server.samples import SURVEY, UPLOAD
from tests.support.processes import create_bearer_header, find_free_port, read_owner_token, run_form_server


def create_basic_header(credentials):
    return {"Authorization": f"Basic {b64encode(credentials.encode()).decode()}"}


SECRET = {"x-webhook-secret": "sesame"}
BASIC_AUTH = create_basic_header("team:pâss")


@pytest.fixture(scope="module")
def secured_server():
    environment = {"WEBHOOK_SECRET": "sesame", "PUBLIC_BRIDGE_URL": "https://forms.example.com/"}
    with run_form_server("memory", FORMS_AUTH_USER="team", FORMS_AUTH_PASSWORD="pâss", **environment) as server:
        yield server


OWNER_ROUTES = [
    "POST /api/forms",
    "GET /api/forms",
    "GET /api/forms/ID",
    "GET /api/response/ID",
    "GET /api/response/not-an-id",
    "GET /api/forms/ID/submissions",
    "GET /api/forms/ID/export.csv",
    "GET /api/forms/ID/files/x",
    "POST /api/forms/ID/close",
    "GET /api/forms/ID/review",
    "POST /api/forms/ID/review",
    "DELETE /api/forms/ID",
]


@pytest.mark.parametrize("route", OWNER_ROUTES)
def test_owner_routes_require_the_secret(secured_server, route):
    method, path = route.replace("ID", secured_server.create_form(SURVEY, SECRET)).split()
    for headers in (None, {"x-webhook-secret": "sesam\xe9"}, {"Cookie": "formwright_owner=sesame"}):
        response = secured_server(method, path, None, headers)
        assert (response.status, response.content) == (
            401,
            b"unauthorized" if ".csv" in path else b'{"error":"unauthorized"}',
        )
    assert 401 not in (secured_server(method, path, None, SECRET).status, secured_server.owner(method, path).status)


def test_path_without_a_route_produces_404_and_a_trailing_slash_redirects(secured_server):
    form_path = f"/forms/{secured_server.create_form(SURVEY, SECRET)}"
    assert secured_server("GET", "/favicon.ico").status == 404
    assert secured_server("GET", f"{form_path}/", None, BASIC_AUTH).headers["location"].endswith(form_path)
    assert secured_server("GET", "/api/forms/")[::2] == (307, b"")


def test_only_a_signed_in_browser_can_read_answers(secured_server):
    created = secured_server("POST", "/api/forms", {"spec": SURVEY}, SECRET).json
    form_id = created["form_id"]
    assert created["form_url"] == f"https://forms.example.com/forms/{form_id}"
    assert (
        secured_server("POST", f"/api/forms/{form_id}/submit", {"answers": {"word": "confidential"}}, BASIC_AUTH).status
        == 200
    )
    for path in ("/", f"/results/{form_id}"):
        assert b"confidential" not in secured_server("GET", path).content

    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "set-cookie" not in secured_server("POST", f"/results/{form_id}", b"secret=wrong", form).headers
    cookie = secured_server("POST", f"/results/{form_id}", b"secret=sesame", form).headers["set-cookie"]
    assert "sesame" not in cookie
    signed_in = {"Cookie": cookie.partition(";")[0]}
    for path in (f"/results/{form_id}", f"/api/forms/{form_id}/export.csv"):
        assert b"confidential" in secured_server("GET", path, None, signed_in).content
    assert secured_server("DELETE", f"/api/forms/{form_id}", None, signed_in).status == 401


@pytest.mark.parametrize(
    "route",
    [
        "GET /forms/ID",
        "GET /api/forms/ID/status",
        *(f"POST /api/forms/ID/{action}" for action in ("submit", "files", "cancel")),
    ],
)
def test_basic_auth_guards_every_respondent_route(secured_server, route):
    method, path = route.replace("ID", secured_server.create_form(SURVEY, SECRET)).split()
    for headers in (None, create_basic_header("team:pass")):
        response = secured_server(method, path, None, headers)
        assert (response.status, response.headers["www-authenticate"]) == (401, 'Basic realm="formloop"')
    for headers in (BASIC_AUTH, SECRET):
        assert secured_server(method, path, None, headers).status in (200, 400)


@pytest.mark.parametrize("route", [route for route in OWNER_ROUTES if "ID" in route] + ["GET /results/ID"])
def test_token_is_required_only_for_a_form_that_was_created_with_it(http, route):
    method, path = route.split()
    protected_path = path.replace("ID", http.owner.create_form(SURVEY))
    for headers in (None, create_bearer_header("wrong"), {"x-webhook-secret": "wrong"}):
        assert http(method, protected_path, None, headers).status == 401
    assert http.owner(method, protected_path).status != 401
    assert http(method, path.replace("ID", http.create_form(SURVEY))).status != 401


def test_token_file_is_private_and_guards_the_server_wide_routes(http):
    assert stat.S_IMODE(Path(http.data_home, "formwright/token").stat().st_mode) == 0o600
    assert [http(*route).status for route in (("GET", "/api/forms"), ("POST", "/api/stop"))] == [401, 401]
    assert http("GET", "/api/status").json.keys() == {"version", "access", "authorized"}
    assert http("GET", "/api/forms", None, {"x-webhook-secret": read_owner_token(http.data_home)}).status == 200
    assert http("POST", "/api/forms", {"spec": SURVEY}, create_bearer_header("wrong")).status == 401


def test_token_that_other_users_could_read_is_replaced(tmp_path):
    token = Settings.from_environment().token
    assert Settings.from_environment().token == token
    (tmp_path / "data/formwright/token").chmod(0o644)
    assert Settings.from_environment().token != token


def test_sign_in_link_sets_a_cookie_and_redirects_only_within_the_server(http):
    results_path = f"/results/{http.owner.create_form(SURVEY)}"
    url = http.process.stdout.readline().split()[-1].decode()
    link = url.partition(str(http.port))[2]
    assert read_owner_token(http.data_home) not in link
    for next_path, expected_path in [(results_path, results_path), ("//other.example", "/results")]:
        response = http("GET", f"{link}&next={next_path}")
        assert urljoin(url, response.headers["location"]) == f"http://localhost:{http.port}{expected_path}"
    assert http("GET", results_path, None, {"Cookie": response.headers["set-cookie"].partition(";")[0]}).status == 200
    assert "set-cookie" not in http("GET", link.replace("token=", "token=9")).headers


def test_expired_sign_in_link_is_rejected(http, monkeypatch):
    monkeypatch.setattr(authentication, "_LINK_LIFETIME_SECONDS", -1)
    url = authentication.create_sign_in_url(Settings(token=read_owner_token(http.data_home)))
    assert "set-cookie" not in http("GET", url[url.index("/sign-in") :]).headers


def test_submits_uploads_and_sign_ins_are_rate_limited_per_address():
    with run_form_server("memory", "--rate-limit", "3", WEBHOOK_SECRET="sesame") as server:
        form_id = server.owner.create_form(UPLOAD | {"persistent": True})
        for method, path, body, limit in [
            ("POST", f"/api/forms/{form_id}/submit", {}, 3),
            ("POST", f"/api/forms/{form_id}/files?field=f&name=a.html", b"x", 3),
            ("POST", f"/results/{form_id}", b"secret=wrong", 60),
            ("GET", "/sign-in?token=wrong", None, 0),
        ]:
            # A client can forge only the entries before the proxy's own.
            responses = [
                server(method, path, body, {"X-Forwarded-For": f"10.0.0.{index}, 192.0.2.1"})
                for index in range(limit + 30)
            ]
            assert 429 not in [response.status for response in responses[:limit]]
            assert (
                1
                <= int(next(response for response in responses if response.status == 429).headers["retry-after"])
                <= 20
            )
            assert server(method, path, body, {"X-Forwarded-For": "192.0.2.2"}).status != 429
        assert {server.owner.submit_answers(form_id, {}).status for _ in range(5)} == {200}


@pytest.mark.parametrize(
    "variables", [{"WEBHOOK_SECRET": "sesame"}, {"FORMS_AUTH_USER": "a", "FORMS_AUTH_PASSWORD": "b"}]
)
def test_store_is_never_served_with_less_access_control_unless_reset(variables, tmp_path, monkeypatch):
    with run_form_server(tmp_path / "forms.db", **variables):
        pass
    monkeypatch.setenv("FORMWRIGHT_STORE", str(tmp_path / "forms.db"))
    result = CliRunner().invoke(main, ["forms", "--port", str(find_free_port())])
    assert (result.exit_code, f"last served with {next(iter(variables))}" in result.stderr) == (1, True)
    with run_form_server(tmp_path / "forms.db", "--reset-access") as server:
        assert server.owner("GET", "/api/forms").status == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "LOCALHOST:8080", "Origin": "http://localhost:8080"}, 200),
        ({"Host": "[::1]:3847"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"X-Forwarded-For": "192.0.2.1"}, 403),
    ],
)
def test_foreign_host_foreign_origin_and_unconfigured_proxy_are_rejected(http, headers, status):
    response = http.owner("GET", "/api/forms", None, headers)
    assert (response.status, response.headers["x-frame-options"]) == (status, "DENY")
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize("host", ["forms.example.com", "127.0.0.1:3847"])
def test_public_url_is_allowed_through_a_proxy(secured_server, host):
    headers = {"Host": host, "Origin": "https://forms.example.com", "X-Forwarded-For": "192.0.2.1"}
    assert secured_server("GET", "/", None, headers).status == 200


@pytest.mark.parametrize(
    "address_settings", [{"host": "0.0.0.0"}, {"host": ""}, {"host": "::"}, {"public_url": "https://a.example"}]
)
def test_non_loopback_address_requires_a_secret(address_settings):
    with pytest.raises(FormwrightError, match="WEBHOOK_SECRET"):
        Settings(**address_settings)
    assert Settings(**address_settings, secret="s").secret


def test_invalid_setting_is_reported_by_name(monkeypatch):
    with pytest.raises(FormwrightError, match="Invalid PUBLIC_BRIDGE_URL"):
        Settings(public_url="forms.example.com", secret="s")
    for text in ("0", "-1", "nan", "a month"):
        with pytest.raises(FormwrightError, match=f"FORMWRIGHT_RETENTION_DAYS '{text}'"):
            Settings.from_environment(variables={"FORMWRIGHT_RETENTION_DAYS": text})
    monkeypatch.setenv("FORMS_AUTH_USER", "team")
    with pytest.raises(FormwrightError, match="Set both"):
        Settings.from_environment()
