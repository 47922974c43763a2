"""Test that no acknowledged answer is lost or duplicated when the server or its store fails."""

import itertools
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

from tests.server.samples import QUESTION, SURVEY
from tests.support.processes import find_free_port, run_form_server, run_redis_server, wait_until


def list_words(server, form_id):
    return [
        submission["answers"]["word"]
        for submission in server("GET", f"/api/forms/{form_id}/submissions").json["submissions"]
    ]


def test_acknowledged_submits_survive_sigkill(tmp_path):
    acknowledged_submits, form_id = [], None

    def submit_until_killed(server, name):
        for number in itertools.count():
            word = f"{name}-{number}"
            try:
                assert server.submit_answers(form_id, {"word": word}, key=word).status == 200
            except (OSError, HTTPException):
                return word
            acknowledged_submits.append(word)
        return None

    with run_form_server(tmp_path / "forms.db") as server, ThreadPoolExecutor(16) as pool:
        form_id = server.create_form(SURVEY)
        senders = [pool.submit(submit_until_killed, server, name) for name in range(16)]
        try:
            wait_until(lambda: len(acknowledged_submits) > 300)
        finally:
            server.process.kill()
        unacknowledged_submits = [sender.result() for sender in senders]
    with run_form_server(tmp_path / "forms.db") as server:
        assert set(acknowledged_submits) <= set(list_words(server, form_id))
        assert {server.submit_answers(form_id, {"word": word}, key=word).status for word in unacknowledged_submits} == {
            200
        }
        assert sorted(list_words(server, form_id)) == sorted(acknowledged_submits + unacknowledged_submits)


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_exactly_one_concurrent_submit_succeeds_across_two_instances(kind, tmp_path, redis):
    store, barrier = redis.url if kind == "redis" else tmp_path / "forms.db", threading.Barrier(16)
    with run_form_server(store) as first, run_form_server(store) as second, ThreadPoolExecutor(17) as pool:

        def submit_concurrently(form_id, number):
            barrier.wait()
            return (first, second)[number % 2].submit_answers(form_id, {"word": str(number)}).status

        for _ in range(5):
            form_id = first.create_form(QUESTION)
            long_poll = pool.submit(second, "GET", f"/api/forms/{form_id}?wait=50")
            statuses = list(pool.map(submit_concurrently, [form_id] * 16, range(16)))
            assert sorted(statuses) == [200] + [409] * 15
            assert long_poll.result().json["status"] == "submitted"
            assert second("GET", f"/api/response/{form_id}").json["answersById"] == {"word": str(statuses.index(200))}


def test_full_disk_returns_503_and_keeps_acknowledged_submits(tmp_path):
    with run_form_server(tmp_path / "forms.db") as server:
        form_id = server.create_form(SURVEY)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2**19, resource.RLIM_INFINITY))
        responses = {
            word: server.submit_answers(form_id, {"word": word}) for word in (f"{index:050000}" for index in range(20))
        }
        assert {response.status for response in responses.values()} == {200, 503}
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert server.submit_answers(form_id, {"word": "recovered"}).status == 200
    with run_form_server(tmp_path / "forms.db") as server:
        assert list_words(server, form_id) == [
            word for word, response in responses.items() if response.status == 200
        ] + ["recovered"]


def test_unreachable_redis_returns_503_until_it_restarts():
    port = find_free_port()
    with run_form_server(f"redis://127.0.0.1:{port}") as server:
        with run_redis_server(port):
            form_id = server.create_form(SURVEY)
        for response in (server.submit_answers(form_id, {"word": "a"}), server("GET", f"/api/response/{form_id}")):
            assert (response.status, response.json["error"][:17]) == (503, "store unavailable")
        with run_redis_server(port):
            assert server.submit_answers(server.create_form(SURVEY), {"word": "a"}).status == 200


def test_deleting_a_form_frees_space_on_a_full_disk(tmp_path):
    with run_form_server(tmp_path / "forms.db") as server:
        large_form, small_form = server.create_form(SURVEY), server.create_form(SURVEY)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2**20, resource.RLIM_INFINITY))
        for size in (50_000, 5000, 1):
            assert any(server.submit_answers(large_form, {"word": "x" * size}).status == 503 for _ in range(500))
        assert server("DELETE", f"/api/forms/{large_form}").status == 200
        assert server.submit_answers(small_form, {"word": "x" * 50_000}).status == 200


def test_acknowledged_submits_survive_sigkill_of_redis(tmp_path):
    port = find_free_port()
    with run_form_server(f"redis://127.0.0.1:{port}") as server:
        with run_redis_server(port, options=()):
            assert "appendonly" in server("POST", "/api/forms", {"spec": SURVEY}).json["error"]
        with run_redis_server(port, directory=tmp_path):
            form_id = server.create_form(SURVEY)
            assert server.submit_answers(form_id, {"word": "a"}).status == 200
        with run_redis_server(port, directory=tmp_path):
            assert list_words(server, form_id) == ["a"]
