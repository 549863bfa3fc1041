"""What is left on disk: after anonymous filing, and after a backup and a restore."""

import io
import sqlite3
import zipfile
from contextlib import closing

import requests
from PIL import Image

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import database_url, postgres
from benchmarks.harness.processes import eventually, extract
from benchmarks.harness.server import PASSWORD
from tests.deployments.backups import rows_by_table
from tests.support import files_with

COLUMNS_OF_TIMES_AND_PEOPLE = ("_at", "user_id", "by_id", "author_id", "voter_id")
# A restore lets go of the leases that this table holds.
CHANGED_BY_A_RESTORE = {"jobs_job"}


def backed_up_rows(installation, name):
    """Write a backup of this name beside the data folder, and return its rows by table."""
    path = installation.folder.parent / name
    installation.pse("backup", path)
    return rows_by_table(path)


def whole_database(installation):
    with closing(sqlite3.connect(installation.folder / "pse.sqlite3")) as database:
        return set(database.iterdump())


def filled_columns_of_times_and_people(rows):
    filled = set()
    for row in rows:
        for column, value in row.items():
            if value and column.endswith(COLUMNS_OF_TIMES_AND_PEOPLE):
                filled.add(column)
    return filled


def changed_tables(original, restored):
    """The audit entries that were added since the original do not count as a change."""
    original_entry_ids = {entry["id"] for entry in original["audit_entry"]}
    changed = set()
    for table, original_rows in original.items():
        restored_rows = restored[table]
        if table == "audit_entry":
            restored_rows = [entry for entry in restored_rows if entry["id"] in original_entry_ids]
        if restored_rows != original_rows:
            changed.add(table)
    return changed


def attach_photo(server, code):
    photo = io.BytesIO()
    Image.new("RGB", (30, 20), "teal").save(photo, "PNG")
    address = f"{server.address}/api/v1/receipt/attachments/"
    answer = requests.post(address, {"code": code}, files={"file": photo.getvalue()}, timeout=60)
    assert answer.ok, answer.text


def write_damaged_copy(backup, copy):
    data = bytearray(backup.read_bytes())
    middle = len(data) // 2
    data[middle : middle + 50] = bytes(50)
    copy.write_bytes(data)


def test_nothing_ties_an_anonymous_report_to_the_account_the_session_or_the_address(embedded):
    embedded.env["PSE_TLS_PROXY"] = "127.0.0.1"
    with embedded.up() as server:
        server.headers = {
            "X-Forwarded-For": "203.0.113.77",
            "X-Forwarded-Proto": "https",
            "User-Agent": "WardSevenPC",
            "Origin": server.address.replace("http", "https"),
        }
        token = server.become_officer()
        eventually(lambda: "Running" in server.get("/status/") and not server.work_owed(token))
        before = whole_database(embedded)

        server.post("/report/hints/", narrative="The zebra rail jammed")
        receipt = server.submit(
            "/report/", narrative="The zebra rail jammed", identity="anonymous", harm="death"
        )
        code = extract(r'receipt-code"[^>]*>([\w-]+)', receipt)
        server.submit("/report/receipt/", text="It was the quagga bed")
        eventually(lambda: any("needs a safety officer" in row for row in whole_database(embedded)))
        added = whole_database(embedded) - before
        rows = backed_up_rows(embedded, "anonymous.zip")

    # The session, the account and the audit log are as they were, apart from the worker's seals.
    sessions_and_accounts = ('INSERT INTO "django_session"', 'INSERT INTO "accounts_')
    assert not [row for row in added if row.startswith(sessions_and_accounts)]
    assert not [row for row in rows["audit_entry"] if row["subject_type"].startswith("events.")]

    for table in rows:
        if table.startswith(("events_", "matching_")):
            assert not filled_columns_of_times_and_people(rows[table]), table
    assert [report["identity"] for report in rows["events_report"]] == ["anonymous"]
    assert not rows["events_reporter"]

    visit = next(cookie.value for cookie in server.cookies if cookie.name == "visit")
    for trace in ("203.0.113.77", "WardSevenPC", code, visit, PASSWORD):
        assert not files_with(trace, embedded.folder)
    assert files_with("zebra", embedded.folder)
    for word in ("zebra", "quagga", "olu", "/report"):
        assert word not in server.log.read_text()


def test_a_restore_gives_back_every_row_and_file_from_embedded_to_postgres_and_back(
    embedded, tmp_path_factory
):
    with embedded.up() as server:
        token = server.become_officer()
        code = server.api("reports/", body={"narrative": "Ça a glissé\n\U0001f6cf", "terms": [13]})["code"]
        attach_photo(server, code)
        eventually(lambda: server.api("events/1/similar/", token) and "1 event" in server.get("/events/"))
        original = backed_up_rows(embedded, "embedded.zip")
    assert original["events_attachment"]
    assert original["audit_entry"]

    backup = embedded.folder.parent / "embedded.zip"
    damaged = embedded.folder / "damaged.zip"
    write_damaged_copy(backup, damaged)
    with postgres() as socket_folder:
        hospital = Installation(
            tmp_path_factory.mktemp("hospital"),
            DATABASE_URL=database_url(socket_folder),
            PSE_EMBEDDING_MODEL="none",
        )
        assert "damaged" in hospital.pse("restore", damaged, succeeds=False).stderr
        hospital.pse("restore", backup)
        assert "data of its own" in hospital.pse("restore", backup, succeeds=False).stderr
        hospital.pse("verify")
        assert changed_tables(original, backed_up_rows(hospital, "hospital.zip")) <= CHANGED_BY_A_RESTORE

    back = Installation(tmp_path_factory.mktemp("back"), PSE_EMBEDDING_MODEL="none")
    back.pse("init", "--empty")
    back.pse("restore", hospital.folder.parent / "hospital.zip")
    assert changed_tables(original, backed_up_rows(back, "back.zip")) <= CHANGED_BY_A_RESTORE
    with back.serving() as server:
        assert server.api("receipt/", body={"code": code})["report"]["narrative"].startswith("Ça a glissé")
        server.api("reports/", body={"narrative": "And another"})
        assert server.api("events/", token)["count"] == 2


def test_an_upgrade_backs_the_embedded_database_up_first(embedded, tmp_path_factory):
    embedded.pse("init", "--empty")
    embedded.pse("migrate", "operations", "zero")
    embedded.pse("init", "--empty")
    (backup,) = embedded.folder.glob("before-upgrade-*.zip")
    assert "operations_retention" not in zipfile.ZipFile(backup).namelist()
    later = Installation(tmp_path_factory.mktemp("later"), PSE_EMBEDDING_MODEL="none")
    later.pse("restore", backup)
    assert "operations_retention" in backed_up_rows(later, "later.zip")
