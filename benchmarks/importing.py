"""`pse import_reports` on 100,000 rows beside 10,000, until they can be searched."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import QUIET
from benchmarks.harness.reference_data import rows_of

SMALL, LARGE = 10_000, 100_000
CHARACTERS = 120


def run(data: Path) -> dict[str, float]:
    (small_time, small_memory), (large_time, large_memory) = (
        _measure(data / "cases" / "maude", rows) for rows in (SMALL, LARGE)
    )
    return {
        "time_10x": round(large_time / small_time, 2),
        "memory_10x": round(large_memory / small_memory, 2),
        "seconds_100k": round(large_time),
        "megabytes_100k": round(large_memory),
    }


def _measure(folder: Path, count: int) -> tuple[float, float]:
    """Seconds and peak megabytes. Each row is the start of a real report, made unique by its number."""
    past = rows_of(folder / "past.csv")
    with tempfile.TemporaryDirectory() as scratch:
        installation, path = Installation(Path(scratch)), Path(scratch) / "past.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(past[0]))
            writer.writeheader()
            for n in range(count):
                row = past[n % len(past)]
                writer.writerow(row | {"id": n, "narrative": f"Case {n}: {row['narrative'][:CHARACTERS]}"})
        installation.pse("init", "--empty")
        installation.pse("import_taxonomy", folder / "taxonomy.csv")
        start = time.perf_counter()
        process = subprocess.Popen(["pse", "import_reports", path], **installation.options, **QUIET)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("The import failed.")
        print(count, measured := (time.perf_counter() - start, usage.ru_maxrss / 1000), file=sys.stderr)
        return measured
