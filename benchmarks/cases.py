"""Finding precedents and suggesting terms from text alone, through the public commands."""

import csv
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from benchmarks.harness.figures import Figures, prefixed, rounded
from benchmarks.harness.installation import Installation
from benchmarks.harness.ranking import discounted_gain
from benchmarks.harness.reference_data import CodesByAxis, Labels, labels_of, rows_of

HALF_REPORTS = 200
CONFIDENCE_BANDS = 10

# What a command printed for each query, by the query's id.
Matches = dict[str, list[dict[str, Any]]]
Suggestions = dict[str, dict[str, list[dict[str, Any]]]]


def run(data: Path) -> Figures:
    figures: Figures = {}
    for folder in sorted((data / "cases").iterdir()):
        with tempfile.TemporaryDirectory() as scratch:
            set_figures = _measure(Installation(Path(scratch)), folder)
        print(folder.name, set_figures, file=sys.stderr)
        figures.update(prefixed(f"{folder.name}_", set_figures))
    return rounded(figures, 3)


def _measure(installation: Installation, folder: Path) -> Figures:
    queries = folder / "queries.csv"
    past = folder / "past.csv"
    truth = labels_of(folder / "answers.csv")

    installation.pse("init", "--empty")
    installation.pse("import_taxonomy", folder / "taxonomy.csv")
    suggested_with_no_reports = _suggest(installation, queries)

    installation.pse("import_reports", past)
    suggested = _suggest(installation, queries)
    half_reports = installation.folder / "halves.csv"
    _write_half_reports(past, half_reports)
    matches_of_halves = _find_similar(installation, half_reports)
    matches = _find_similar(installation, queries)

    return {
        "ndcg_at_10": _ndcg(matches, truth, labels_of(past)),
        "hit_at_3": _hit_rate(suggested, truth),
        "hit_at_3_no_reports": _hit_rate(suggested_with_no_reports, truth),
        "calibration_error": _calibration_error(suggested, truth),
        "half_in_top_3": _share_that_find_their_whole(matches_of_halves),
    }


def _suggest(installation: Installation, queries: Path) -> Suggestions:
    lines = installation.json_lines("suggest", queries)
    return {line["id"]: line["suggestions"] for line in lines}


def _find_similar(installation: Installation, queries: Path) -> Matches:
    lines = installation.json_lines("similar", queries)
    return {line["id"]: line["matches"] for line in lines}


def _write_half_reports(past: Path, target: Path) -> None:
    """Write the second and the first half of sampled reports in turn, each under its whole report's id."""
    rows = rows_of(past)
    sample = Random(0).sample(rows, min(HALF_REPORTS, len(rows)))
    with target.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "narrative"])
        for number, row in enumerate(sample):
            words = row["narrative"].split()
            middle = len(words) // 2
            half = words[:middle] if number % 2 else words[middle:]
            writer.writerow([row["id"], " ".join(half)])


def _share_that_find_their_whole(matches_of_halves: Matches) -> float:
    is_found = []
    for report_id, matches in matches_of_halves.items():
        top_three = [match["id"] for match in matches[:3]]
        is_found.append(report_id in top_three)
    return fmean(is_found)


def _ndcg(matches: Matches, truth: Labels, past: Labels) -> float:
    """A match gains the Jaccard overlap of its terms with the query's true ones."""
    past_codes = {report_id: _all_codes(axes) for report_id, axes in past.items()}
    ratios = []
    for query_id, axes in truth.items():
        true_codes = _all_codes(axes)
        gains = {report_id: _jaccard(true_codes, codes) for report_id, codes in past_codes.items()}
        achieved = discounted_gain([gains[match["id"]] for match in matches[query_id]])
        best_possible = discounted_gain(sorted(gains.values(), reverse=True))
        if best_possible:
            ratios.append(achieved / best_possible)
    return fmean(ratios)


def _all_codes(axes: CodesByAxis) -> set[str]:
    return set().union(*axes.values())


def _jaccard(first: set[str], second: set[str]) -> float:
    return len(first & second) / len(first | second)


def _hit_rate(suggested: Suggestions, truth: Labels) -> float:
    """How often one of an axis's suggestions is right, where the query has true terms on that axis."""
    hits = []
    for query_id, axes in truth.items():
        for axis, true_codes in axes.items():
            if true_codes:
                offers = suggested[query_id].get(axis, [])
                hits.append(any(offer["code"] in true_codes for offer in offers))
    return fmean(hits)


def _calibration_error(suggested: Suggestions, truth: Labels) -> float:
    """The mean gap between confidence and being right, within equal bands of confidence."""
    gaps_by_band: list[list[float]] = [[] for _ in range(CONFIDENCE_BANDS)]
    for query_id, axes in suggested.items():
        for axis, offers in axes.items():
            for offer in offers:
                confidence = offer["confidence"]
                is_right = offer["code"] in truth[query_id][axis]
                band = min(int(CONFIDENCE_BANDS * confidence), CONFIDENCE_BANDS - 1)
                gaps_by_band[band].append(confidence - is_right)
    total_gap = sum(abs(sum(gaps)) for gaps in gaps_by_band)
    offer_count = sum(len(gaps) for gaps in gaps_by_band)
    return total_gap / offer_count
