"""Finding precedents and suggesting terms from text alone, through the public commands."""

import csv
import json
import sys
import tempfile
from math import log2
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from benchmarks.harness.installation import Installation
from benchmarks.harness.reference_data import Labels, labels_of, rows_of

HALVES = 200


def run(data: Path) -> dict[str, float]:
    measured: dict[str, float] = {}
    for folder in sorted((data / "cases").iterdir()):
        with tempfile.TemporaryDirectory() as scratch:
            own = _measure(Installation(Path(scratch)), folder)
        print(folder.name, own, file=sys.stderr)
        measured |= {f"{folder.name}_{key}": round(value, 3) for key, value in own.items()}
    return measured


def _measure(installation: Installation, folder: Path) -> dict[str, float]:
    def answers_to(command: str, path: Path, key: str) -> dict[str, Any]:
        return {
            line["id"]: line[key]
            for line in map(json.loads, installation.pse(command, path).stdout.splitlines())
        }

    queries, truth = folder / "queries.csv", labels_of(folder / "answers.csv")
    installation.pse("init", "--empty")
    installation.pse("import_taxonomy", folder / "taxonomy.csv")
    first_day = answers_to("suggest", queries, "suggestions")
    installation.pse("import_reports", folder / "past.csv")
    suggested = answers_to("suggest", queries, "suggestions")
    halves = answers_to("similar", _write_halves(folder, installation.folder), "matches")
    return {
        "ndcg_at_10": _ndcg(answers_to("similar", queries, "matches"), truth, labels_of(folder / "past.csv")),
        "hit_at_3": _hits(suggested, truth),
        "hit_at_3_no_reports": _hits(first_day, truth),
        "calibration_error": _calibration_error(suggested, truth),
        "half_in_top_3": fmean(key in [m["id"] for m in matches[:3]] for key, matches in halves.items()),
    }


def _write_halves(folder: Path, scratch: Path) -> Path:
    with (path := scratch / "halves.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "narrative"])
        past = rows_of(folder / "past.csv")
        for number, row in enumerate(Random(0).sample(past, min(HALVES, len(past)))):
            words = row["narrative"].split()
            writer.writerow(
                [row["id"], " ".join(words[: len(words) // 2] if number % 2 else words[len(words) // 2 :])]
            )
    return path


def _ndcg(matches: dict[str, Any], truth: Labels, past: Labels) -> float:
    """A match gains the Jaccard overlap of its terms with the query's true ones."""
    stored = {key: set().union(*axes.values()) for key, axes in past.items()}
    ratios = []
    for key, axes in truth.items():
        wanted = set().union(*axes.values())
        gains = {other: len(wanted & terms) / len(wanted | terms) for other, terms in stored.items()}
        ours, best = (
            sum(gain / log2(rank) for rank, gain in enumerate(ranked[:10], start=2))
            for ranked in (
                [gains[match["id"]] for match in matches[key]],
                sorted(gains.values(), reverse=True),
            )
        )
        if best:
            ratios.append(ours / best)
    return fmean(ratios)


def _hits(suggested: dict[str, Any], truth: Labels) -> float:
    return fmean(
        any(offer["code"] in codes for offer in suggested[key].get(axis, []))
        for key, axes in truth.items()
        for axis, codes in axes.items()
        if codes
    )


def _calibration_error(suggested: dict[str, Any], truth: Labels) -> float:
    """The mean gap between confidence and being right, in ten bands of confidence."""
    bands: list[list[float]] = [[] for _ in range(10)]
    for key, axes in suggested.items():
        for axis, offers in axes.items():
            for offer in offers:
                bands[min(9, int(10 * offer["confidence"]))].append(
                    offer["confidence"] - (offer["code"] in truth[key][axis])
                )
    return sum(abs(sum(band)) for band in bands) / sum(map(len, bands))
