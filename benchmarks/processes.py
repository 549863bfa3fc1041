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
def postgres() -> Iterator[str]:
    """A new server with the user and database `pse`. Yields the folder of its socket."""
    programs = postgres_programs()
    if programs is None:
        raise SystemExit("This needs PostgreSQL's server programs.")
    with tempfile.TemporaryDirectory() as folder:
        options: dict[str, Any] = QUIET | {"cwd": folder}
        data = f"{folder}/data"
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        subprocess.run(
            [programs / "initdb", "-D", data, "-U", "pse", "-A", "trust", "-E", "UTF8", "-N"],
            check=True,
            **options,
        )
        with running([programs / "postgres", "-D", data, "-k", folder, "-h", ""], **options) as server:
            create: list[str | Path] = [programs / "createdb", "-h", folder, "-U", "pse", "pse"]
            eventually(lambda: subprocess.run(create, **options).returncode == 0)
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
            server = Server(f"http://127.0.0.1:{port}", log, process)
            eventually(lambda: process.poll() is not None or server.answers(), 300)
            if process.poll() is not None:
                raise RuntimeError(log.read_text())
            yield server


class Server:
    def __init__(self, address: str, log: Path, process: subprocess.Popen[bytes]) -> None:
        self.address, self.log, self.process = address, log, process
        self.cookies = http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies))

    def answers(self) -> bool:
        try:
            return self.get("/health/") == "ok"
        except OSError:
            return False

    def get(self, path: str, body: bytes | None = None) -> str:
        return str(self._opener.open(self.address + path, body, timeout=120).read().decode())

    def submit(self, path: str, **fields: object) -> str:
        fields["csrfmiddlewaretoken"] = found(r'csrfmiddlewaretoken" value="(\w+)', self.get(path))
        return self.get(path, urllib.parse.urlencode(fields, doseq=True).encode())

    def setup_path(self) -> str:
        return found(r"(/first-administrator/\w+/)", self.log.read_text())

    def become_officer(self) -> str:
        """Create the administrator, who appoints themself an officer. Returns an API token."""
        person = {"name": "Olu Officer", "username": "olu", "password": PASSWORD}
        self.submit(self.setup_path(), **person)
        self.submit("/people/1/", **person, is_active="on", administrator="on", officer="all")
        return found(r'new-token">([\w-]+)', self.submit("/account/", name="tests"))

    def api(self, path: str, token: str | None = None, body: object = None) -> Any:
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.address}/api/v1/{path}", data, headers)
        return json.load(urllib.request.urlopen(request, timeout=120))
