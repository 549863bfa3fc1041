"""The `pse` commands, run as real processes on one data folder."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.harness.processes import eventually, free_port, running
from benchmarks.harness.server import SECONDS_TO_START, Server

_PROJECT = Path(__file__).parents[2]


class Installation:
    """A data folder and the commands that work on it."""

    def __init__(self, folder: Path, programs: Path = Path(sys.executable).parent, **settings: str) -> None:
        self.folder = folder
        folder.mkdir(exist_ok=True)

        self.env = dict(os.environ)
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.env["PSE_DATA_DIR"] = str(folder)
        self.env["DATABASE_URL"] = ""
        self.env["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
        self.env.update(settings)

        # With these, `subprocess` runs any command in this installation.
        self.options: dict[str, Any] = {"env": self.env, "cwd": folder}

    def pse(self, *arguments: object, succeeds: bool = True) -> subprocess.CompletedProcess[str]:
        """Run a command, and raise an error unless it succeeds or fails as expected."""
        command = ["pse", *map(str, arguments)]
        finished = subprocess.run(command, capture_output=True, encoding="utf-8", **self.options)
        has_succeeded = finished.returncode == 0
        if has_succeeded != succeeds:
            raise RuntimeError(finished.stderr)
        return finished

    def json_lines(self, *arguments: object) -> list[Any]:
        """Run a command, and return what each line of its output holds."""
        return [json.loads(line) for line in self.pse(*arguments).stdout.splitlines()]

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        """Call a function in a new process that has this installation's database and settings."""
        inside = [sys.executable, "-m", "benchmarks.harness.inside"]
        command = [*inside, function.__module__, function.__name__, json.dumps(arguments, default=str)]
        finished = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=self.env, cwd=_PROJECT)
        return json.loads(finished.stdout.splitlines()[-1])

    @contextmanager
    def serving(self, *command: str) -> Iterator[Server]:
        """Run `pse serve`, or another command that takes `--port`, and wait until it answers."""
        port = free_port()
        arguments = [*(command or ["pse", "serve"]), "--port", str(port)]
        server = Server(f"http://127.0.0.1:{port}", self.folder / "server.log")
        with (
            server.log.open("w") as log,
            running(arguments, stdout=log, stderr=log, **self.options) as process,
        ):

            def has_exited() -> bool:
                return process.poll() is not None

            server.process = process
            eventually(lambda: has_exited() or server.is_ready(), SECONDS_TO_START)
            if has_exited():
                raise RuntimeError(server.log.read_text())
            yield server
