"""A throwaway PostgreSQL server that listens only on a socket of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.harness.processes import QUIET, Command, eventually, running


@dataclass(frozen=True)
class Cluster:
    """PostgreSQL's files, with the command and the `subprocess` options that start a server on them."""

    socket_folder: str
    command: Command
    options: dict[str, Any]


def database_url(socket_folder: str) -> str:
    return f"postgres://pse@/pse?host={socket_folder}"


def postgres_programs() -> Path | None:
    """The folder of the server's programs, which Debian keeps off the path."""
    debian_folders = [str(folder) for folder in Path("/usr/lib/postgresql").glob("*/bin")]
    folders = [os.environ["PATH"], *sorted(debian_folders, reverse=True)]
    initdb = shutil.which("initdb", path=os.pathsep.join(folders))
    if initdb is None:
        return None
    return Path(initdb).resolve().parent


def _program(name: str) -> str:
    folder = postgres_programs()
    if folder is None:
        raise SystemExit("This needs PostgreSQL's server programs.")
    return str(folder / name)


@contextmanager
def new_cluster() -> Iterator[Cluster]:
    """New files, with a user and a database that are both named `pse`."""
    initdb = _program("initdb")
    server = _program("postgres")
    with tempfile.TemporaryDirectory() as folder:
        data_folder = f"{folder}/data"
        options: dict[str, Any] = {**QUIET, "cwd": folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"

        subprocess.run(
            [initdb, "-D", data_folder, "--username=pse", "--auth=trust", "--encoding=UTF8", "--no-sync"],
            check=True,
            **options,
        )
        subprocess.run(
            [server, "--single", "-F", "-D", data_folder, "postgres"],
            input=b"CREATE DATABASE pse",
            check=True,
            **options,
        )
        serve_on_socket_only = [server, "-D", data_folder, "-k", folder, "-h", ""]
        yield Cluster(socket_folder=folder, command=serve_on_socket_only, options=options)


def await_postgres(socket_folder: str) -> None:
    probe = [_program("pg_isready"), "-h", socket_folder]
    eventually(lambda: subprocess.run(probe, **QUIET).returncode == 0)


@contextmanager
def postgres() -> Iterator[str]:
    """Run a new server, and yield the folder of its socket."""
    with new_cluster() as cluster, running(cluster.command, **cluster.options) as server:
        await_postgres(cluster.socket_folder)
        yield cluster.socket_folder
        # This signal stops it without waiting for clients or a checkpoint.
        server.send_signal(signal.SIGQUIT)
