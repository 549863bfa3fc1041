"""Loading the CSV files of the reference data."""

import csv
from pathlib import Path

Labels = dict[str, dict[str, set[str]]]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def labels_of(path: Path) -> Labels:
    return {
        row["id"]: {
            k: set(v.split(";")) - {""} for k, v in row.items() if k not in ("id", "occurred_on", "narrative")
        }
        for row in rows_of(path)
    }


def tab_separated(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
