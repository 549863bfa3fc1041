"""A redacted name leaves the database's files, and filing goes on meanwhile."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest

from benchmarks.harness.processes import eventually
from benchmarks.harness.server import csrf_token_in
from tests.support import files_with

NAME = "Zzyzxwitt"

# An index that takes the worker for ever to build while an advisory lock is held, as a huge table would.
SLOW_INDEX = """
    CREATE FUNCTION slowly(id bigint) RETURNS bigint IMMUTABLE LANGUAGE plpgsql AS $$
    BEGIN
        WHILE current_query() LIKE 'VACUUM%'
            AND EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory')
        LOOP
            PERFORM pg_sleep(0.05);
        END LOOP;
        RETURN id;
    END $$;
    CREATE INDEX ON events_report (slowly(id));
"""


class Session:
    def __init__(self, socket_folder):
        self.connection = psycopg2.connect(host=socket_folder, user="pse", dbname="pse")
        self.connection.autocommit = True

    def run(self, statement):
        with self.connection.cursor() as cursor:
            cursor.execute(statement)
            return cursor.fetchall() if cursor.description else None


@pytest.fixture
def open_session(postgres_socket):
    opened = []

    def open_one():
        session = Session(postgres_socket)
        opened.append(session)
        return session

    yield open_one
    for session in opened:
        session.connection.close()


def file_reports(server):
    """Returns the id of the one that has the name."""
    token = server.become_officer()
    server.api("reports/", body={"narrative": f"Mr {NAME} fell", "patient_reference": NAME})
    server.api("reports/", body={"narrative": "A trolley was left in the corridor"})
    (event,) = server.api(f"events/?q={NAME}", token)["results"]
    return event["id"]


def redact(server, event_id):
    path = f"/events/{event_id}/redact/"
    page = server.submit(path, phrases=NAME)
    form = {
        "csrfmiddlewaretoken": csrf_token_in(page),
        "phrases": NAME,
        "ticked": re.findall(r'name="ticked"\s+value="(\w+)"', page),
        "reason": "A name",
        "remove": "1",
    }
    assert "Removed for good" in server.post(path, **form)


def word_index_has_part_of_the_name(database):
    """Any three letters are somewhere in a large file by chance, so this reads only the index's pages."""
    pages = database.execute("SELECT block FROM report_words_data").fetchall()
    return any(b"yzx" in page for (page,) in pages)


def test_on_sqlite_the_name_leaves_the_files_once_an_older_reader_has_finished(embedded):
    with embedded.up() as server:
        event_id = file_reports(server)
        with closing(sqlite3.connect(embedded.folder / "pse.sqlite3")) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT count(*) FROM events_report")
            redact(server, event_id)
            assert server.api("reports/", body={"narrative": "Filed meanwhile"})["code"]
            assert files_with(NAME, embedded.folder)
            assert word_index_has_part_of_the_name(backup)
            backup.execute("COMMIT")
            eventually(lambda: not files_with(NAME, embedded.folder))
            assert not word_index_has_part_of_the_name(backup)


def test_on_postgres_the_name_leaves_the_files_without_holding_up_a_reader_or_a_reporter(
    hospital_without_tables, open_session, postgres_socket
):
    hospital = hospital_without_tables
    database = open_session()
    backup = open_session()
    # It must work for a user who owns the database and is no superuser.
    database.run("CREATE ROLE keeper LOGIN; ALTER DATABASE pse OWNER TO keeper")
    hospital.env["DATABASE_URL"] = f"postgres://keeper@/pse?host={postgres_socket}"

    def worker_is_at(words):
        return database.run(
            f"SELECT 1 FROM pg_stat_activity WHERE usename = 'keeper' AND query LIKE '%{words}%'"
        )

    def is_purged():
        return database.run("SELECT 1 FROM jobs_job WHERE name = 'purging' AND done > 0")

    def files_with_the_name():
        database.run("CHECKPOINT")
        folders = (hospital.folder, Path(postgres_socket) / "data" / "base")
        return files_with(NAME, *folders) + files_with(NAME.upper(), *folders)  # as the word index has it

    with hospital.up() as server:
        event_id = file_reports(server)
        database.run(f"{SLOW_INDEX} ANALYZE events_report; SELECT pg_advisory_lock(1)")
        assert database.run(f"SELECT 1 FROM pg_stats WHERE histogram_bounds::text LIKE '%{NAME}%'")
        backup.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        redact(server, event_id)

        # The purge waits for the older snapshot, which can still see the name.
        eventually(lambda: worker_is_at("pg_replication_slots"))
        assert not is_purged()
        assert files_with_the_name()
        backup.run("COMMIT")

        # The rewrite of the table gives way to a report.
        eventually(lambda: worker_is_at('VACUUM FULL "events_report"'))
        assert server.api("reports/", body={"narrative": "Filed during the rewrite"})["code"]
        assert not is_purged()
        database.run("SELECT pg_advisory_unlock(1)")

        eventually(is_purged)
        assert not files_with_the_name()
        assert database.run("SELECT 1 FROM pg_indexes WHERE indexname = 'report_trigrams'")
