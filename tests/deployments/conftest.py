"""Both deployments, as real processes on loopback."""

import shlex
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import database_url, postgres, postgres_programs
from benchmarks.harness.processes import QUIET, free_port, running
from tests.deployments.compose import SERVICES
from tests.deployments.people import run_in
from tests.support import need, program


@pytest.fixture
def postgres_socket():
    need(postgres_programs(), "PostgreSQL's server programs")
    with postgres() as folder:
        yield folder


class Hospital(Installation):
    """The commands of docker-compose.yml, as processes on loopback."""

    def __init__(self, folder, socket_folder):
        self.socket_folder = socket_folder
        self.redis_port = free_port()
        url_in_compose = SERVICES["web"]["environment"]["DATABASE_URL"]
        super().__init__(
            folder,
            DATABASE_URL=url_in_compose.replace("/var/run/postgresql", socket_folder),
            REDIS_URL=f"redis://127.0.0.1:{self.redis_port}/0",
            PSE_EMBEDDING_MODEL="none",
        )

    def service(self, name):
        command = shlex.split(SERVICES[name]["command"])
        if name == "redis":
            _program_in_image, *flags = command
            command = [program("redis-server"), *flags, "--bind", "127.0.0.1", "--port", str(self.redis_port)]
        return running(command, **self.options, **QUIET)

    def only_worker(self):
        """The manual's one command, which takes from both queues."""
        return running(
            ["celery", "-A", "pse_reporting", "worker", "--concurrency", "2"], **self.options, **QUIET
        )

    def web(self):
        command = SERVICES["web"]["command"].replace("0.0.0.0", "127.0.0.1")
        return self.serving(*shlex.split(command))

    def is_healthy(self, name, port=8000):
        check = SERVICES[name]["healthcheck"]["test"]
        check = check.replace("$$", "$")  # Compose writes a dollar sign twice
        check = check.replace("8000", str(port))
        return subprocess.run(check, shell=True, **self.options, **QUIET).returncode == 0

    @contextmanager
    def up(self):
        with ExitStack() as stack:
            stack.enter_context(self.service("redis"))
            server = stack.enter_context(self.web())
            stack.enter_context(self.only_worker())
            stack.enter_context(self.service("beat"))
            yield server


class Embedded(Installation):
    def up(self):
        return self.serving()


def create_tables(installation):
    run_in(installation, "from pse_reporting.operations.tables import migrate; migrate()")


@pytest.fixture(scope="session")
def postgres_tables(tmp_path_factory):
    """The SQL that makes the product's tables, which is quicker to run than a command."""
    programs = need(postgres_programs(), "PostgreSQL's server programs")
    with postgres() as folder:
        create_tables(Hospital(tmp_path_factory.mktemp("tables"), folder))
        return subprocess.check_output([programs / "pg_dump", database_url(folder)])


@pytest.fixture(scope="session")
def sqlite_tables(tmp_path_factory):
    installation = Embedded(tmp_path_factory.mktemp("tables"))
    create_tables(installation)
    return installation.folder / "pse.sqlite3"


@pytest.fixture
def hospital_without_tables(tmp_path, postgres_socket):
    return Hospital(tmp_path / "data", postgres_socket)


def run_sql(socket_folder, sql):
    psql = [postgres_programs() / "psql", "--single-transaction", database_url(socket_folder)]
    subprocess.run(psql, input=sql, check=True, **QUIET)


@pytest.fixture
def hospital(hospital_without_tables, postgres_socket, postgres_tables):
    run_sql(postgres_socket, postgres_tables)
    return hospital_without_tables


@pytest.fixture(scope="module")
def shared_hospital(tmp_path_factory, postgres_tables):
    """One for all the tests of a file. Give them an `xdist_group`, so that one process runs them."""
    with postgres() as socket_folder:
        run_sql(socket_folder, postgres_tables)
        yield Hospital(tmp_path_factory.mktemp("hospital"), socket_folder)


@pytest.fixture
def embedded(tmp_path, sqlite_tables):
    installation = Embedded(tmp_path / "data", PSE_EMBEDDING_MODEL="none")
    shutil.copy(sqlite_tables, installation.folder)
    return installation


@pytest.fixture(params=["embedded", "hospital"])
def deployment(request):
    return request.getfixturevalue(request.param)
