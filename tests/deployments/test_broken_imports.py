"""An import that is killed, or runs out of disk, leaves nothing behind."""

import json
import resource
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import pytest

TRACES = (b"Hiddenword", b"Quince", b"Zamboni", b"Trouble", b"Eastgate")
ROWS = 6_000
SMALL_DISK_BYTES = 4_000_000


@pytest.fixture
def import_command(embedded, tmp_path):
    embedded.pse("init", "--empty")
    log = tmp_path / "log.csv"
    rows = [f"{number},Hiddenword {number} {'fell ' * 100},Eastgate,Quince,Zamboni" for number in range(ROWS)]
    log.write_text("\n".join(["id,narrative,site,unit,Trouble", *rows]))

    mapping = tmp_path / "mapping.json"
    columns = {
        "id": "id",
        "narrative": "narrative",
        "site": "site",
        "unit": "unit",
        "Trouble": "axis:Trouble",
    }
    mapping.write_text(json.dumps({"columns": columns, "growing": ["Trouble"]}))
    return ["pse", "import_reports", log, "--mapping", mapping]


def query(installation, sql):
    with closing(sqlite3.connect(installation.folder / "pse.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def let_leases_run_out(installation):
    query(installation, "UPDATE jobs_job SET leased_until = '2000-01-01 00:00:00'")


def traces_in(data):
    return [trace for trace in TRACES if trace in data]


def traces_in_a_backup(installation, path):
    installation.pse("backup", path)
    with zipfile.ZipFile(path) as backup:
        return traces_in(b"".join(backup.read(name) for name in backup.namelist()))


def traces_on_disk(installation):
    return traces_in(b"".join(path.read_bytes() for path in installation.folder.glob("pse.sqlite3*")))


def await_first_rows(process):
    for line in process.stderr:
        if "Storing the reports" in line:
            return
    pytest.fail("The import ended before it wrote a row.")


def test_a_killed_import_is_never_offered_and_leaves_no_trace(embedded, import_command, tmp_path):
    with subprocess.Popen(import_command, stderr=subprocess.PIPE, text=True, **embedded.options) as process:
        await_first_rows(process)
        process.kill()
    written_reports = query(embedded, "SELECT id FROM events_report")
    assert 0 < len(written_reports) < ROWS
    assert query(embedded, "SELECT is_open FROM accounts_unit") == [(0,)]
    assert query(embedded, "SELECT accepted FROM taxonomy_term") == [(0,)]

    let_leases_run_out(embedded)
    assert traces_in_a_backup(embedded, tmp_path / "later.zip") == []
    assert traces_on_disk(embedded) == []


def test_an_import_that_fills_the_disk_leaves_no_trace(embedded, import_command, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (SMALL_DISK_BYTES, SMALL_DISK_BYTES))

    failed = subprocess.run(
        import_command, capture_output=True, text=True, preexec_fn=small_disk, **embedded.options
    )
    assert "Storing the reports" in failed.stderr
    assert failed.returncode != 0
    assert "Traceback" not in failed.stderr

    let_leases_run_out(embedded)
    assert traces_in_a_backup(embedded, tmp_path / "later.zip") == []
    assert traces_on_disk(embedded) == []
