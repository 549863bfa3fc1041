"""`pse import_reports` on 100,000 rows beside 10,000, until they can be searched, and on the real file."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness.figures import Figures
from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import QUIET
from benchmarks.harness.reference_data import Row, rows_of

SMALL = 10_000
LARGE = 100_000


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float  # Of the command and of the processes that it starts.
    peak_megabytes: float  # Of the largest of those processes.


def run(data: Path) -> Figures:
    folder = data.resolve() / "cases" / "maude"
    real = _cost_of_importing(folder / "past.csv", folder)
    small = _cost_of_copies(folder, SMALL)
    large = _cost_of_copies(folder, LARGE)
    return {
        "time_10x": round(large.seconds / small.seconds, 2),
        "memory_10x": round(large.peak_megabytes / small.peak_megabytes, 2),
        "seconds_100k": round(large.seconds),
        "minutes_100k": round(large.seconds / 60, 1),
        "megabytes_100k": round(large.peak_megabytes),
        "cpu_seconds_maude": round(real.cpu_seconds, 1),
    }


def _cost_of_copies(folder: Path, row_count: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / f"{row_count}-rows.csv"
        _write_reports(path, rows_of(folder / "past.csv"), row_count)
        return _cost_of_importing(path, folder)


def _cost_of_importing(path: Path, folder: Path) -> Cost:
    """Into a new installation that has only the folder's taxonomy."""
    with tempfile.TemporaryDirectory() as scratch:
        installation = Installation(Path(scratch))
        installation.pse("init", "--empty")
        installation.pse("import_taxonomy", folder / "taxonomy.csv")

        start = time.perf_counter()
        process = subprocess.Popen(["pse", "import_reports", path], **installation.options, **QUIET)
        _pid, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("The import failed.")
        cost = Cost(
            seconds=time.perf_counter() - start,
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_megabytes=usage.ru_maxrss / 1000,
        )
    print(path.name, cost, file=sys.stderr)
    return cost


def _write_reports(path: Path, real_reports: list[Row], row_count: int) -> None:
    """Each row is a whole real report, made unique by its number."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(real_reports[0]))
        writer.writeheader()
        for number in range(row_count):
            real = real_reports[number % len(real_reports)]
            narrative = f"Case {number}: {real['narrative']}"
            writer.writerow({**real, "id": number, "narrative": narrative})
