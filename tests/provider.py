"""A small OpenID Connect provider on loopback, whose answers a test can spoil."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt

CLIENT_ID = "pse"
LEFT_OUT = object()
_TOKEN_SECONDS = 600
_SIGNING_KEY = "k" * 32


class Provider:
    def __init__(self, address):
        self.address = address
        self.id_token = {}  # claims to add, change or leave out
        self.user_info = {"sub": "d1", "name": "Dee Directory"}
        self.token_error = ""
        self.configuration = {
            "issuer": address,
            "authorization_endpoint": f"{address}/authorize",
            "token_endpoint": f"{address}/token",
            "userinfo_endpoint": f"{address}/userinfo",
            "jwks_uri": f"{address}/keys",
            "end_session_endpoint": f"{address}/sign-out",
        }

    def answer(self, path):
        """The status and the JSON with which it answers a request."""
        if path == "/userinfo":
            return 200, self.user_info
        if path == "/token":
            return self._answer_token_request()
        return 200, self.configuration

    def _answer_token_request(self):
        if self.token_error:
            return 401, {"error": self.token_error, "error_description": "Wrong secret TopSecret"}
        return 200, {"access_token": "access", "id_token": self._signed_id_token()}

    def _signed_id_token(self):
        now = int(time.time())
        claims = {
            "iss": self.address,
            "aud": CLIENT_ID,
            "sub": "d1",
            "iat": now,
            "auth_time": now,
            "exp": now + _TOKEN_SECONDS,
        }
        claims.update(self.id_token)
        sent_claims = {name: value for name, value in claims.items() if value is not LEFT_OUT}
        return jwt.encode(sent_claims, _SIGNING_KEY)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, answer = self.server.provider.answer(self.path)
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()


@contextmanager
def running_provider(certificate=None):
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        if certificate:
            server.socket = certificate.server_context().wrap_socket(server.socket, server_side=True)
        scheme = "https" if certificate else "http"
        server.provider = Provider(f"{scheme}://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield server.provider
        finally:
            server.shutdown()
