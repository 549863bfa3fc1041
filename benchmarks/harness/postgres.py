"""A throwaway PostgreSQL server that listens only on a socket of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.harness.processes import QUIET, eventually, running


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
