"""`pse import_reports` on 100,000 rows beside 10,000, until they can be searched."""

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
NARRATIVE_CHARACTERS = 120


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_megabytes: float


def run(data: Path) -> Figures:
    folder = data / "cases" / "maude"
    small = _cost_of_importing(folder, SMALL)
    large = _cost_of_importing(folder, LARGE)
    return {
        "time_10x": round(large.seconds / small.seconds, 2),
        "memory_10x": round(large.peak_megabytes / small.peak_megabytes, 2),
        "seconds_100k": round(large.seconds),
        "megabytes_100k": round(large.peak_megabytes),
    }


def _cost_of_importing(folder: Path, row_count: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        installation = Installation(Path(scratch))
        path = installation.folder / "past.csv"
        _write_reports(path, rows_of(folder / "past.csv"), row_count)
        installation.pse("init", "--empty")
        installation.pse("import_taxonomy", folder / "taxonomy.csv")

        start = time.perf_counter()
        process = subprocess.Popen(["pse", "import_reports", path], **installation.options, **QUIET)
        _pid, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("The import failed.")
        cost = Cost(seconds=time.perf_counter() - start, peak_megabytes=usage.ru_maxrss / 1000)
    print(row_count, cost, file=sys.stderr)
    return cost


def _write_reports(path: Path, real_reports: list[Row], row_count: int) -> None:
    """Each row is the start of a real report, made unique by its number."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(real_reports[0]))
        writer.writeheader()
        for number in range(row_count):
            real = real_reports[number % len(real_reports)]
            narrative = f"Case {number}: {real['narrative'][:NARRATIVE_CHARACTERS]}"
            writer.writerow({**real, "id": number, "narrative": narrative})
