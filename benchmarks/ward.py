"""Finding the same failure in ward writing, through the public commands."""

import csv
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings

from benchmarks.harness.figures import Figures, rounded
from benchmarks.harness.installation import Installation
from benchmarks.harness.ranking import RANKS_SCORED, discounted_gain
from benchmarks.harness.reference_data import rows_of
from benchmarks.harness.voters import add_voters
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.search.similar import Options, similar_to_event

TARGET_AXIS = "Safety target"
SAME_FAILURE_GAIN = 3
SAME_KIND_GAIN = 1
RANKS_OF_SAME_FAILURE = 5
VOTES = 200
VOTERS = 5

# What `pse similar` printed for each query, by the query's id.
Matches = dict[str, list[dict[str, Any]]]


@dataclass(frozen=True)
class Answer:
    """One query's true targets, and the gain of each of its precedents."""

    query_id: str
    targets: set[str]
    gains: dict[str, int]


def run(data: Path) -> Figures:
    folder = data / "ward"
    queries = folder / "queries.csv"
    answers = [_as_answer(row) for row in rows_of(folder / "answers.csv")]

    # The votes are cast in this process, so the commands share its database.
    installation = Installation(settings.DATA_DIR)
    installation.pse("init")
    installation.pse("import_reports", folder / "past.csv")
    matches = _find_similar(installation, queries)
    suggested = {line["id"]: line["suggestions"] for line in installation.json_lines("suggest", queries)}

    samples: dict[str, list[float]] = defaultdict(list)
    for answer in answers:
        _score_matches(samples, answer, matches[answer.query_id])
        _score_suggestions(samples, answer, suggested[answer.query_id].get(TARGET_AXIS, []))
    figures: Figures = {name: fmean(values) for name, values in samples.items()}
    figures["library_same_failure_at_5"] = _same_failure_as_a_library(folder, answers)
    figures["voted_gain"] = _gain_from_votes(installation, queries, answers)
    return rounded(figures, 3)


def _same_failure_as_a_library(folder: Path, answers: Sequence[Answer]) -> float:
    """The same cases, in an installation that has no events for its suggester to learn from."""
    with TemporaryDirectory() as data_folder:
        installation = Installation(Path(data_folder))
        installation.pse("init")
        installation.pse("import_library", folder / "past.csv", "--name", "Ward")
        lines = installation.json_lines("similar", folder / "queries.csv", "--library", "Ward")
    matches = {line["id"]: line["matches"] for line in lines}
    samples: dict[str, list[float]] = defaultdict(list)
    for answer in answers:
        _score_matches(samples, answer, matches[answer.query_id])
    return fmean(samples["same_failure_at_5"])


def _as_answer(row: dict[str, str]) -> Answer:
    def listed(column: str) -> list[str]:
        return [item for item in row[column].split(";") if item]

    gains = dict.fromkeys(listed("same_kind"), SAME_KIND_GAIN)
    gains.update(dict.fromkeys(listed("same_failure"), SAME_FAILURE_GAIN))
    return Answer(row["id"], set(listed(TARGET_AXIS)), gains)


def _find_similar(installation: Installation, queries: Path, leaving_out: Collection[str] = ()) -> Matches:
    top = RANKS_SCORED + len(leaving_out)
    matches = {}
    for line in installation.json_lines("similar", queries, "--top", str(top)):
        kept = [match for match in line["matches"] if match["id"] not in leaving_out]
        matches[line["id"]] = kept[:RANKS_SCORED]
    return matches


def _score_matches(samples: dict[str, list[float]], answer: Answer, matches: list[dict[str, Any]]) -> None:
    close_are_right = [match["id"] in answer.gains for match in matches if match["close"]]
    samples["close_right"] += close_are_right
    if not answer.gains:
        samples["none_when_none"].append(not close_are_right)
        return
    first_gains = [answer.gains.get(match["id"], 0) for match in matches[:RANKS_OF_SAME_FAILURE]]
    possible = min(RANKS_OF_SAME_FAILURE, list(answer.gains.values()).count(SAME_FAILURE_GAIN))
    samples["same_failure_at_5"].append(first_gains.count(SAME_FAILURE_GAIN) / possible)
    samples["ndcg_at_10"].append(_ndcg(answer, matches))
    samples["found"].append(any(close_are_right))


def _score_suggestions(samples: dict[str, list[float]], answer: Answer, offers: list[dict[str, Any]]) -> None:
    if answer.gains:
        are_right = [offer["code"] in answer.targets for offer in offers]
        samples["hit_at_1"].append(any(are_right[:1]))
        samples["hit_at_3"].append(any(are_right[:3]))


def _ndcg(answer: Answer, matches: list[dict[str, Any]]) -> float:
    achieved = discounted_gain([answer.gains.get(match["id"], 0) for match in matches])
    return achieved / discounted_gain(sorted(answer.gains.values(), reverse=True))


def _gain_from_votes(installation: Installation, queries: Path, answers: Sequence[Answer]) -> float:
    """Half of the queries become events to vote on. They are left out of the other half's lists."""
    voted_on = answers[::2]
    held_out = [answer for answer in answers[1::2] if answer.gains]
    voted_on_ids = {answer.query_id for answer in voted_on}
    _import_as_events(installation, [row for row in rows_of(queries) if row["id"] in voted_on_ids])

    def mean_ndcg() -> float:
        matches = _find_similar(installation, queries, leaving_out=voted_on_ids)
        return fmean(_ndcg(answer, matches[answer.query_id]) for answer in held_out)

    before = mean_ndcg()
    _vote_by_the_grades(voted_on, add_voters(VOTERS))
    update_weights()
    return mean_ndcg() - before


def _import_as_events(installation: Installation, rows: list[dict[str, str]]) -> None:
    path = installation.folder / "voted_on.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    installation.pse("import_reports", path)


def _vote_by_the_grades(answers: Sequence[Answer], voters: Sequence[User]) -> None:
    """The votes are drawn from all that the lists show, and agree with a case of the same failure."""
    events = {event.reference: event for event in Event.objects.all()}
    query_ids = {answer.query_id for answer in answers}
    shown = []
    for answer in answers:
        cases = similar_to_event(voters[0], events[answer.query_id], Options())
        for case in cases.ranked + cases.further_down:
            if case.event.reference not in query_ids:
                shown.append((answer, case))

    for voter, (answer, case) in zip(cycle(voters), Random(0).sample(shown, VOTES)):
        agrees = answer.gains.get(case.event.reference) == SAME_FAILURE_GAIN
        event = events[answer.query_id]
        vote_on_match(voter=voter, event=event, match=case.event, agrees=agrees, ballot=case.ballot)
