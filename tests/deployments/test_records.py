"""What is left on disk: after anonymous filing, and after a backup and a restore."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import requests
from PIL import Image

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import postgres
from benchmarks.harness.processes import eventually, extract
from benchmarks.harness.server import PASSWORD
from tests.support import files_with


def tables(installation, name):
    installation.pse("backup", path := installation.folder.parent / name)
    with zipfile.ZipFile(path) as archive:
        listed = json.loads(archive.read("manifest.json"))["tables"]
        return {
            table: [
                dict(zip(about["columns"], json.loads(line), strict=True)) for line in archive.open(table)
            ]
            for table, about in listed.items()
        }


def whole_database(installation):
    with closing(sqlite3.connect(installation.folder / "pse.sqlite3")) as database:
        return set(database.iterdump())


def test_nothing_ties_an_anonymous_report_to_the_account_the_session_or_the_address(embedded):
    embedded.env["PSE_TLS_PROXY"] = "127.0.0.1"
    with embedded.up() as server:
        server.headers |= {
            "X-Forwarded-For": "203.0.113.77",
            "X-Forwarded-Proto": "https",
            "User-Agent": "WardSevenPC",
        }
        server.headers["Origin"] = server.address.replace("http", "https")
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
        rows = tables(embedded, "anonymous.zip")

    # The session, the account and the audit log are as they were, apart from the worker's seals.
    assert not [
        row for row in added if row.startswith(('INSERT INTO "django_session"', 'INSERT INTO "accounts_'))
    ]
    assert not [row for row in rows["audit_entry"] if row["subject_type"].startswith("events.")]
    for table in (name for name in rows if name.startswith(("events_", "matching_"))):
        for row in rows[table]:
            assert not [
                name
                for name, value in row.items()
                if value and name.endswith(("_at", "user_id", "by_id", "author_id", "voter_id"))
            ]
    assert [report["identity"] for report in rows["events_report"]] == ["anonymous"] and not rows[
        "events_reporter"
    ]
    visit = next(cookie.value for cookie in server.cookies if cookie.name == "visit")
    for trace in ("203.0.113.77", "WardSevenPC", code, visit, PASSWORD):
        assert not files_with(trace, embedded.folder)
    assert files_with("zebra", embedded.folder)
    assert not [word for word in ("zebra", "quagga", "olu", "/report") if word in server.log.read_text()]


def test_a_restore_gives_back_every_row_and_file_from_embedded_to_postgres_and_back(
    embedded, tmp_path_factory
):
    Image.new("RGB", (30, 20), "teal").save(photo := io.BytesIO(), "PNG")
    with embedded.up() as server:
        token = server.become_officer()
        code = server.api("reports/", body={"narrative": "Ça a glissé\n\U0001f6cf", "terms": [13]})["code"]
        requests.post(
            f"{server.address}/api/v1/receipt/attachments/",
            {"code": code},
            files={"file": photo.getvalue()},
            timeout=60,
        )
        eventually(lambda: server.api("events/1/similar/", token) and "1 event" in server.get("/events/"))
        original = tables(embedded, "embedded.zip")
    assert original["events_attachment"] and original["audit_entry"]

    def unchanged(rows):
        later = {entry["id"] for entry in rows["audit_entry"]} - {
            entry["id"] for entry in original["audit_entry"]
        }
        rows["audit_entry"] = [entry for entry in rows["audit_entry"] if entry["id"] not in later]
        return {table for table in original if rows[table] != original[table]} <= {
            "jobs_job"
        }  # leases are let go

    backup, damaged = embedded.folder.parent / "embedded.zip", embedded.folder / "damaged.zip"
    data = backup.read_bytes()
    damaged.write_bytes(data[: len(data) // 2] + bytes(50) + data[len(data) // 2 + 50 :])
    with postgres() as socket_folder:
        hospital = Installation(
            tmp_path_factory.mktemp("hospital"),
            DATABASE_URL=f"postgres://pse@/pse?host={socket_folder}",
            PSE_EMBEDDING_MODEL="none",
        )
        assert "damaged" in hospital.pse("restore", damaged, succeeds=False).stderr
        hospital.pse("restore", backup)
        assert "data of its own" in hospital.pse("restore", backup, succeeds=False).stderr
        hospital.pse("verify")
        assert unchanged(tables(hospital, "hospital.zip"))
    back = Installation(tmp_path_factory.mktemp("back"), PSE_EMBEDDING_MODEL="none")
    back.pse("init", "--empty")
    back.pse("restore", hospital.folder.parent / "hospital.zip")
    assert unchanged(tables(back, "back.zip"))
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
    assert "operations_retention" in tables(later, "later.zip")
