"""What release 0.1.0 stored opens whole: its database, its backup and its import mappings."""

import csv
import hashlib
import io
import json
import lzma
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import quote

import pytest

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import database_url, postgres, postgres_programs
from narrative.dictionary import starter_entries
from tests.deployments.backups import rows_by_table
from tests.support import ROOT, need, reference_data

pytestmark = pytest.mark.xdist_group("released")

SETTINGS = {"PSE_EMBEDDING_MODEL": "none", "PSE_REQUIRE_TOTP": "false"}
LAST_SEAL = "1138:775e5e1a64a326e8bba39d9857bcf4d956c352b85e5be3f187fbe8a9a7c6f3b7"

# An upgrade may work these out again from the rest.
DERIVED_TABLES = {
    "jobs_counter",
    "jobs_job",
    "matching_reading",
    "matching_storedfinder",
    "matching_storedsuggester",
    "matching_textvector",
}

PAGES = {
    "nurse": ["/my-reports/", "/lessons/", "/lessons/1/", "/notices/"],
    "manager": ["/inbox/", "/events/", "/actions/"],
    "officer": ["/inbox/", "/events/1/", "/reviews/1/", "/actions/1/", "/trends/", "/imports/1/"],
    "admin": ["/people/", "/terms/", "/status/", "/audit/"],
}

WARD_LOG = "Log no;Day;Place;Sort;Outcome;Account\nL-1;03/04/2021;Alder;Tumble;Grazed;Found beside the bed.\n"
WARD_LOG_MAPPING = {
    "columns": {
        "Log no": "id",
        "Day": "occurred_on",
        "Place": "unit",
        "Sort": "axis:Safety target",
        "Outcome": "harm",
        "Account": "narrative",
    },
    "values": {"harm": {"Grazed": "mild"}, "axis:Safety target": {"Tumble": "ST12"}},
    "growing": [],
    "date_order": "mdy",
    "dates_only": False,
    "source": "",
}


def released_backup():
    return reference_data("released/452e0ec-backup.zip")


def unpack_released_database(installation):
    path = installation.folder / "pse.sqlite3"
    compressed = reference_data("released/452e0ec-pse.sqlite3.xz").read_bytes()
    path.write_bytes(lzma.decompress(compressed))
    return path


def lost_values(released_rows, upgraded_rows):
    """The columns in which some released row no longer has its value. A row's first column is its key."""
    if not released_rows:
        return set()
    key = next(iter(released_rows[0]))
    upgraded = {row[key]: row for row in upgraded_rows}
    lost = set()
    for row in released_rows:
        upgraded_row = upgraded.get(row[key])
        if upgraded_row is None:
            return {"whole rows"}
        for column, value in row.items():
            if column not in upgraded_row or upgraded_row[column] != value:
                lost.add(column)
    return lost


@pytest.fixture(scope="module", params=["database", "backup", "backup on PostgreSQL"])
def upgraded(request, tmp_path_factory):
    """The installation. Its `upgraded.zip` holds its rows as they were straight after the upgrade."""
    installation = Installation(tmp_path_factory.mktemp("upgraded"), **SETTINGS)
    with ExitStack() as stack:
        if request.param == "database":
            unpack_released_database(installation)
            installation.pse("init")
        elif request.param == "backup":
            # A restore into a set-up installation has to take the later migrations back first.
            installation.pse("init", "--empty")
            installation.pse("restore", released_backup())
        else:
            need(postgres_programs(), "PostgreSQL's server programs")
            socket_folder = stack.enter_context(postgres())
            installation.env["DATABASE_URL"] = database_url(socket_folder)
            installation.pse("init", "--empty")
            installation.pse("restore", released_backup())
        installation.pse("backup", "upgraded.zip")
        yield installation


def test_every_released_row_keeps_its_values(upgraded):
    released = rows_by_table(released_backup())
    now = rows_by_table(upgraded.folder / "upgraded.zip")
    assert len(released["events_event"]) == 712

    lost = {}
    for table in released.keys() - DERIVED_TABLES:
        columns = lost_values(released[table], now.get(table, []))
        if columns:
            lost[table] = columns
    # An upload's progress was a line of text, which was shown only while the worker ran.
    assert lost == {"taxonomy_term": {"label", "synonyms"}, "exchange_upload": {"progress"}}


def test_released_terms_keep_their_synonyms_and_gain_the_new_ones(upgraded):
    terms = rows_by_table(upgraded.folder / "upgraded.zip")["taxonomy_term"]
    synonyms = {term["code"]: term["synonyms"] for term in terms}
    for released in rows_by_table(released_backup())["taxonomy_term"]:
        assert set(released["synonyms"]) <= set(synonyms[released["code"]])
    assert "tissue viability nurse" in synonyms["ST27"]


def test_only_the_jargon_is_renamed_and_its_old_names_still_find_it(upgraded):
    terms = {term["code"]: term for term in rows_by_table(upgraded.folder / "upgraded.zip")["taxonomy_term"]}
    released = rows_by_table(released_backup())["taxonomy_term"]
    renamed = [term for term in released if term["label"] != terms[term["code"]]["label"]]
    assert {term["label"] for term in renamed} == {"Active error", "Latent condition"}
    for term in renamed:
        assert term["label"].lower() in [synonym.lower() for synonym in terms[term["code"]]["synonyms"]]


def test_released_questions_are_in_their_terms_sets_and_answers_have_their_events(upgraded):
    now = rows_by_table(upgraded.folder / "upgraded.zip")
    codes = {term["id"]: term["code"] for term in now["taxonomy_term"]}
    rules = {row["id"]: row["applies"] for row in now["taxonomy_questionset"]}
    questions = {question["id"]: question for question in now["taxonomy_question"]}
    for released in rows_by_table(released_backup())["taxonomy_question"]:
        question = questions[released["id"]]
        assert rules[question["question_set_id"]]["terms"] == [["Safety target", codes[released["term_id"]]]]
        assert question["type"] == ("choice" if released["choices"] else "text")
        assert question["asked_of"] == "reporter"

    events = {report["id"]: report["event_id"] for report in now["events_report"]}
    assert now["events_answer"]
    assert all(answer["event_id"] == events[answer["report_id"]] for answer in now["events_answer"])


def test_the_newest_starter_entry_has_arrived(upgraded):
    entries = rows_by_table(upgraded.folder / "upgraded.zip")["taxonomy_dictionaryentry"]
    assert starter_entries()[-1].written in {entry["written"] for entry in entries}


def test_the_released_audit_log_and_the_index_verify(upgraded):
    assert "are sound" in upgraded.pse("verify", "--seal", LAST_SEAL).stderr


def test_each_role_signs_in_and_opens_its_main_pages(upgraded):
    with upgraded.serving() as server:
        for username, paths in PAGES.items():
            server.cookies.clear()
            server.submit("/sign-in/", username=username, password="demo")
            for path in paths:
                assert "Sign out" in server.get(path), f"{username} at {path}"
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def upgraded_with_rarer_rows(tmp_path_factory):
    """The released database has no saved mapping, no PDF and no hold on everything, so they are added."""
    installation = Installation(tmp_path_factory.mktemp("rarer"), **SETTINGS)
    with closing(sqlite3.connect(unpack_released_database(installation))) as database, database:
        database.execute(
            "INSERT INTO exchange_savedmapping (name, signature, mapping) VALUES ('ward log', '', ?)",
            [json.dumps(WARD_LOG_MAPPING)],
        )
        database.execute("INSERT INTO operations_retention (id, hold_everything) VALUES (1, true)")
        database.executemany(
            "INSERT INTO events_attachment (report_id, content_type, data) VALUES (1, ?, x'00')",
            [["application/pdf"], ["image/png"]],
        )
    installation.pse("init")
    return installation


def test_a_released_import_mapping_still_works_whether_saved_or_downloaded(upgraded_with_rarer_rows):
    installation = upgraded_with_rarer_rows
    (installation.folder / "mapping.json").write_text(json.dumps(WARD_LOG_MAPPING))
    for log_number, mapping in {"L-1": "ward log", "L-2": "mapping.json"}.items():
        (installation.folder / "log.csv").write_text(WARD_LOG.replace("L-1", log_number))
        installation.pse("import_reports", "log.csv", "--mapping", mapping)

    exported = csv.DictReader(io.StringIO(installation.pse("export_reports").stdout))
    imported = [row for row in exported if row["id"] in ("L-1", "L-2")]
    facts = [(row["occurred_on"], row["harm"], row["Safety target"]) for row in imported]
    assert facts == [("2021-03-04", "mild", "ST12")] * 2


def test_no_released_migration_has_been_edited():
    for line in (Path(__file__).parent / "released_migrations.sha256").read_text().splitlines():
        digest, name = line.split()
        assert hashlib.sha256((ROOT / name).read_bytes()).hexdigest() == digest, name


def test_the_upgrade_converts_released_pdfs_and_a_hold_on_everything(upgraded_with_rarer_rows):
    with closing(sqlite3.connect(upgraded_with_rarer_rows.folder / "pse.sqlite3")) as database:
        marked = database.execute("SELECT DISTINCT content_type FROM events_attachment WHERE needs_redrawing")
        assert marked.fetchall() == [("application/pdf",)]
        assert database.execute("SELECT count(*) FROM events_holdoneverything").fetchone() == (1,)


@pytest.mark.parametrize("upgraded", ["database"], indirect=True)
def test_questions_get_the_right_counts_of_the_released_events(upgraded):
    counts = {
        "How many falls between January and June 2025?": 15,
        "How many falls in March 2025?": 3,
        "How many events with severe harm or death?": 5,
        "How many falls or pressure ulcers in 2026?": 37,
        "How many warfarin errors?": 7,
    }
    with upgraded.serving() as server:
        server.submit("/sign-in/", username="officer", password="demo")
        for question, count in counts.items():
            assert f">{count} events<" in server.get(f"/search/?q={quote(question)}"), question
