"""A client for the pages and the API of a running server."""

import http.cookiejar
import json
import re
import subprocess
import urllib.parse
import urllib.request
from pathlib import Path
from typing import Any

import pyotp

from benchmarks.harness.processes import found

PASSWORD = "a long passphrase"


class Server:
    process: subprocess.Popen[bytes]

    def __init__(self, address: str, log: Path) -> None:
        self.address, self.log = address, log
        self.headers: dict[str, str] = {}
        # It can stand in for a TLS proxy, which passes secure cookies on in the clear.
        self.cookies = http.cookiejar.CookieJar(
            http.cookiejar.DefaultCookiePolicy(secure_protocols=("http",))
        )
        self._opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies))

    def answers(self) -> bool:
        try:
            return self.get("/ready/") == "ok"
        except OSError:
            return False

    def get(self, path: str, body: bytes | None = None) -> str:
        request = urllib.request.Request(self.address + path, body, self.headers)
        return str(self._opener.open(request, timeout=120).read().decode())

    def submit(self, path: str, **fields: object) -> str:
        fields["csrfmiddlewaretoken"] = found(r'csrfmiddlewaretoken" value="(\w+)', self.get(path))
        return self.get(path, urllib.parse.urlencode(fields, doseq=True).encode())

    def setup_path(self) -> str:
        return found(r"(/first-administrator/\w+/)", self.log.read_text())

    def become_officer(self) -> str:
        """Create the administrator, who appoints themself an officer. Returns an API token."""
        person = {"name": "Olu Officer", "username": "olu", "password": PASSWORD}
        self.submit(self.setup_path(), **person)
        secret = found(r'totp-key">(\w+)', self.get("/setup/"))
        self.submit("/account/two-step/", secret=secret, code=pyotp.TOTP(secret).now())
        self.submit("/people/1/", **person, is_active="on", administrator="on", officer="all")
        return found(r'new-token">([\w-]+)', self.submit("/account/", name="tests", scope="write", days=1))

    def work_owed(self, token: str) -> float:
        request = urllib.request.Request(
            f"{self.address}/metrics", headers=self.headers | {"Authorization": f"Bearer {token}"}
        )
        text = urllib.request.urlopen(request, timeout=120).read().decode()
        return sum(map(float, re.findall(r"^pse_(?:work_owed|jobs_failing)\S* (.+)", text, re.MULTILINE)))

    def api(self, path: str, token: str | None = None, body: object = None) -> Any:
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.address}/api/v1/{path}", data, headers)
        return json.load(urllib.request.urlopen(request, timeout=120))
