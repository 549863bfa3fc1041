"""The `pse` commands, run as real processes on one data folder."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.harness.processes import eventually, free_port, running
from benchmarks.harness.server import Server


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
