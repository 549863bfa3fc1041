"""A small OpenID Connect provider on loopback, whose answers a test can spoil."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt

CLIENT_ID = "pse"
LEFT_OUT = object()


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
        if path == "/userinfo":
            return 200, self.user_info
        if path != "/token":
            return 200, self.configuration
        if self.token_error:
            return 401, {"error": self.token_error, "error_description": "Wrong secret TopSecret"}
        return 200, {"access_token": "access", "id_token": self._signed_id_token()}

    def _signed_id_token(self):
        now = int(time.time())
        usual = {"iss": self.address, "aud": CLIENT_ID, "sub": "d1", "iat": now, "auth_time": now}
        claims = usual | {"exp": now + 600} | self.id_token
        return jwt.encode({name: value for name, value in claims.items() if value is not LEFT_OUT}, "k" * 32)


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
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.provider
        finally:
            server.shutdown()
