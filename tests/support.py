"""What suites need beyond Python, and running the product as real processes."""

import http.cookiejar
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent


def need(thing, reason):
    if not thing:
        (pytest.fail if os.environ.get("PSE_TEST_NO_SKIPS") else pytest.skip)(f"needs {reason}")
    return thing


def reference_data(name):
    path = Path(os.environ.get("PSE_TEST_DATA", ROOT.parent / "shared" / "data")) / name
    need(path.exists(), f"the reference data ({name}); set PSE_TEST_DATA to its folder")
    return path


def program(name, *folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return need(shutil.which(name, path=path), f"{name} on PATH")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.2)
    return result


@contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


class Installation:
    """A data folder and the commands that work on it."""

    def __init__(self, folder, bin_folder=BIN, **settings):
        self.folder = Path(folder)
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        path = f"{bin_folder}{os.pathsep}{os.environ['PATH']}"
        self.env = inherited | {"PSE_DATA_DIR": str(folder), "DATABASE_URL": "", "PATH": path} | settings
        self.options = {"env": self.env, "cwd": self.folder}
        self.folder.mkdir(exist_ok=True)

    def pse(self, *arguments, succeeds=True):
        done = subprocess.run(
            ["pse", *map(str, arguments)], capture_output=True, encoding="utf-8", **self.options
        )
        assert (done.returncode == 0) == succeeds, done.stderr
        return done

    @contextmanager
    def serving(self, *command):
        port, log = free_port(), self.folder / "server.log"
        with log.open("w") as out:
            arguments = [*(command or ["pse", "serve"]), "--port", str(port)]
            with running(arguments, stdout=out, stderr=out, **self.options) as process:
                server = Server(f"http://127.0.0.1:{port}", log, process)
                eventually(lambda: process.poll() is not None or server.answers(), 180)
                assert process.poll() is None, log.read_text()
                yield server


class Server:
    def __init__(self, address, log, process):
        self.address, self.log, self.process = address, log, process
        self.cookies = http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies))

    def answers(self):
        try:
            return self.get("/health/") == "ok"
        except (urllib.error.URLError, ConnectionError):
            return False

    def get(self, path):
        return self._opener.open(self.address + path, timeout=60).read().decode()

    def submit(self, path, **fields):
        fields["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.get(path))[1]
        body = urllib.parse.urlencode(fields, doseq=True).encode()
        return self._opener.open(self.address + path, body, timeout=60).read().decode()

    def setup_path(self):
        return re.search(r"/first-administrator/\w+/", self.log.read_text())[0]

    def become_officer(self):
        """Create the administrator, who appoints themself an officer. Returns an API token."""
        person = {"name": "Olu Officer", "username": "olu", "password": "a long passphrase"}
        self.submit(self.setup_path(), **person)
        self.submit("/people/1/", **person, is_active="on", administrator="on", officer="all")
        return re.search(r'new-token">([\w-]+)', self.submit("/account/", name="tests"))[1]

    def api(self, path, token=None, body=None):
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.address}/api/v1/{path}", data, headers)
        return json.load(urllib.request.urlopen(request, timeout=60))
