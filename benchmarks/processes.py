"""The product as real processes on loopback, for benchmarks and tests."""

import http.cookiejar
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyotp

QUIET: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
PASSWORD = "a long passphrase"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def eventually(check: Callable[[], object], seconds: float = 120, pause: float = 0.2) -> None:
    deadline = time.monotonic() + seconds
    while not check():
        if time.monotonic() > deadline:
            raise TimeoutError("It did not happen in time.")
        time.sleep(pause)


def found(pattern: str, text: str) -> str:
    if match := re.search(pattern, text):
        return match[1]
    raise LookupError(f"Nothing matches {pattern}")


@contextmanager
def running(command: Sequence[str | Path], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def postgres_programs() -> Path | None:
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *debian]))
    return Path(initdb).resolve().parent if initdb else None


@contextmanager
def new_cluster() -> Iterator[tuple[str, list[str | Path], dict[str, Any]]]:
    """PostgreSQL's files, with the user and database `pse`: its socket's folder, its command and options."""
    programs = postgres_programs()
    if programs is None:
        raise SystemExit("This needs PostgreSQL's server programs.")
    with tempfile.TemporaryDirectory() as folder:
        options: dict[str, Any] = QUIET | {"cwd": folder}
        server: list[str | Path] = [programs / "postgres", "-D", f"{folder}/data"]
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        initdb: list[str | Path] = [
            programs / "initdb",
            *server[1:],
            "-U",
            "pse",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "-N",
        ]
        subprocess.run(initdb, check=True, **options)
        create = [server[0], "--single", "-F", *server[1:], "postgres"]
        subprocess.run(create, input=b"CREATE DATABASE pse", check=True, **options)
        yield folder, [*server, "-k", folder, "-h", ""], options


def await_postgres(folder: str) -> None:
    probe: list[str | Path] = [(postgres_programs() or Path()) / "pg_isready", "-h", folder]
    eventually(lambda: subprocess.run(probe, **QUIET).returncode == 0)


@contextmanager
def postgres() -> Iterator[str]:
    """A new server. Yields the folder of its socket."""
    with new_cluster() as (folder, command, options), running(command, **options) as server:
        await_postgres(folder)
        yield folder
        server.send_signal(signal.SIGQUIT)  # without waiting for clients or a checkpoint


class Installation:
    """A data folder and the commands that work on it."""

    def __init__(self, folder: Path, programs: Path = Path(sys.executable).parent, **settings: str) -> None:
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        path = f"{programs}{os.pathsep}{os.environ['PATH']}"
        self.env = inherited | {"PSE_DATA_DIR": str(folder), "DATABASE_URL": "", "PATH": path} | settings
        self.options: dict[str, Any] = {"env": self.env, "cwd": folder}
        folder.mkdir(exist_ok=True)

    def pse(self, *arguments: object, succeeds: bool = True) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            ["pse", *map(str, arguments)], capture_output=True, encoding="utf-8", **self.options
        )
        if (done.returncode == 0) != succeeds:
            raise RuntimeError(done.stderr)
        return done

    @contextmanager
    def serving(self, *command: str) -> Iterator["Server"]:
        port, log = free_port(), self.folder / "server.log"
        arguments = [*(command or ["pse", "serve"]), "--port", str(port)]
        with log.open("w") as out, running(arguments, stdout=out, stderr=out, **self.options) as process:
            server = Server(f"http://127.0.0.1:{port}", log)
            server.process = process
            eventually(lambda: process.poll() is not None or server.answers(), 300)
            if process.poll() is not None:
                raise RuntimeError(log.read_text())
            yield server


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
