"""A client for the pages and the API of a running server."""

import json
import re
import subprocess
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

import pyotp

from benchmarks.harness.processes import extract

PASSWORD = "a long passphrase"
SECONDS_TO_START = 300
_SECONDS_TO_ANSWER = 120
_OWED_WORK_METRIC = re.compile(r"^pse_(?:work_owed|jobs_failing)\S* (.+)", re.MULTILINE)


def csrf_token_in(page: str) -> str:
    return extract(r'csrfmiddlewaretoken" value="(\w+)', page)


class Server:
    """Pages share one set of cookies and headers, as in one browser. Calls to the API use neither."""

    process: subprocess.Popen[bytes]

    def __init__(self, address: str, log: Path) -> None:
        self.address = address
        self.log = log
        self.headers: dict[str, str] = {}
        # It can stand in for a TLS proxy, which passes secure cookies on in the clear.
        self.cookies = CookieJar(DefaultCookiePolicy(secure_protocols=("http",)))
        self._browser = build_opener(HTTPCookieProcessor(self.cookies))

    def is_ready(self) -> bool:
        try:
            return self.get("/ready/") == "ok"
        except OSError:
            return False

    def get(self, path: str) -> str:
        return self._open_page(path, body=None)

    def post(self, path: str, **fields: object) -> str:
        """Send these fields and no others."""
        return self._open_page(path, body=urlencode(fields, doseq=True).encode())

    def submit(self, path: str, **fields: object) -> str:
        """Open a page, and send these fields back with its CSRF token."""
        token = csrf_token_in(self.get(path))
        return self.post(path, **fields, csrfmiddlewaretoken=token)

    def _open_page(self, path: str, body: bytes | None) -> str:
        request = Request(self.address + path, body, self.headers)
        response = self._browser.open(request, timeout=_SECONDS_TO_ANSWER)
        return str(response.read().decode())

    def api(self, path: str, token: str | None = None, body: object = None) -> Any:
        """Post the body as JSON, or get the path when there is no body."""
        request = Request(f"{self.address}/api/v1/{path}", headers={"Content-Type": "application/json"})
        if token:
            request.add_header("Authorization", f"Bearer {token}")
        if body is not None:
            request.data = json.dumps(body).encode()
        return json.load(urlopen(request, timeout=_SECONDS_TO_ANSWER))

    def setup_path(self) -> str:
        """The one-time link that a new installation prints, to create its first administrator."""
        return extract(r"(/first-administrator/\w+/)", self.log.read_text())

    def become_officer(self) -> str:
        """Create the administrator, who appoints themself an officer, and return their API token."""
        person = {"name": "Olu Officer", "username": "olu", "password": PASSWORD}
        self.submit(self.setup_path(), **person)

        secret = extract(r'totp-key">(\w+)', self.get("/setup/"))
        self.submit("/account/two-step/", secret=secret, code=pyotp.TOTP(secret).now())

        self.submit("/people/1/", **person, is_active="on", administrator="on", officer="all")

        account_page = self.submit("/account/", name="tests", scope="write", days=1)
        return extract(r'new-token">([\w-]+)', account_page)

    def metrics(self, token: str) -> str:
        request = Request(f"{self.address}/metrics", headers=self.headers)
        request.add_header("Authorization", f"Bearer {token}")
        return str(urlopen(request, timeout=_SECONDS_TO_ANSWER).read().decode())

    def work_owed(self, token: str) -> float:
        """How much background work is waiting or failing, by the server's metrics."""
        return sum(float(value) for value in _OWED_WORK_METRIC.findall(self.metrics(token)))

    def finds_narrative(self, token: str, narrative: str, **options: object) -> bool:
        """Whether a search for the narrative lists the report that has it."""
        query = {"narrative": narrative, "axis": ["Narrative"], **options}
        ranked = self.api("similar/", token, query)["ranked"]
        return any(case["event"]["reports"][0]["narrative"] == narrative for case in ranked)
