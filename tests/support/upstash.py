"""Emulate Upstash's REST interface in front of a real Redis, with its size limits and with lost replies."""

import json
import threading
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import redis

MAX_REQUEST_BYTES = 10 * 10**6
MAX_KEY_BYTES = 100 * 10**6


def encode_reply(reply):
    if isinstance(reply, list):
        return list(map(encode_reply, reply))
    return b64encode(reply).decode() if isinstance(reply, bytes) else reply


class UpstashHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            status, content = 200, self.execute_command(request)
        except redis.RedisError as error:
            status, content = 400, json.dumps({"error": str(error)}).encode()
        # The command has run. Dropping its first reply makes the client send it again.
        if self.server.drops_replies and request not in self.server.dropped_requests:
            self.server.dropped_requests.add(request)
            return
        self.server.dropped_requests.discard(request)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(content)

    def execute_command(self, request):
        if self.headers["Authorization"] != f"Bearer {self.server.token}":
            raise redis.RedisError("Unauthorized")
        if len(request) > MAX_REQUEST_BYTES:
            raise redis.RedisError("ERR max request size exceeded")
        client = self.server.redis
        content = json.dumps({"result": encode_reply(client.execute_command(*json.loads(request)))}).encode()
        if len(content) > MAX_REQUEST_BYTES:
            raise redis.RedisError("ERR max request size exceeded")
        if self.get_largest_key_size() > MAX_KEY_BYTES:
            raise redis.RedisError("ERR max single record size exceeded")
        return content

    def get_largest_key_size(self):
        script = (
            "local size = 0 for _, key in ipairs(redis.call('KEYS', '*')) do"
            " size = math.max(size, redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0) or 0) end return size"
        )
        return self.server.redis.execute_command("EVAL", script, 0)

    def log_message(self, *_):
        pass


class UpstashProxy(ThreadingHTTPServer):
    request_queue_size = 128
    drops_replies = False


@contextmanager
def run_upstash_proxy(redis_client, token):
    """Provide a server whose `url` runs a JSON array as a command. Set `drops_replies` to lose each first reply."""
    with (
        UpstashProxy(("127.0.0.1", 0), UpstashHandler) as proxy,
        redis.Redis.from_url(redis_client.url, protocol=2) as raw_client,
    ):
        raw_client.response_callbacks.clear()
        proxy.redis, proxy.token, proxy.dropped_requests = raw_client, token, set()
        proxy.url = f"http://127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
