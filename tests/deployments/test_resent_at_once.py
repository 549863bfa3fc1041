"""Copies of one report that reach PostgreSQL at the same moment."""

import uuid
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import await_postgres, database_url, new_cluster, postgres_programs
from benchmarks.harness.processes import running
from tests.support import need

COPIES = 6


def test_copies_of_a_report_sent_at_once_leave_nothing_in_postgresqls_log(tmp_path):
    need(postgres_programs(), "PostgreSQL's server programs")
    log = tmp_path / "postgres.log"
    filing = {"narrative": "The quokka fell", "key": str(uuid.uuid4())}
    with (
        new_cluster() as cluster,
        log.open("w") as errors,
        running(cluster.command, **cluster.options | {"stderr": errors}),
    ):
        await_postgres(cluster.socket_folder)
        installation = Installation(
            tmp_path / "data", DATABASE_URL=database_url(cluster.socket_folder), PSE_EMBEDDING_MODEL="none"
        )
        with installation.serving() as server, ThreadPoolExecutor(COPIES) as pool:
            answers = [pool.submit(server.api, "reports/", body=filing) for _ in range(COPIES)]
            receipts = [answer.result() for answer in answers]
    assert len({receipt["report"]["id"] for receipt in receipts}) == 1
    assert "ready to accept connections" in log.read_text()
    assert "quokka" not in log.read_text()
    assert "events_report" not in log.read_text()
