"""Simulated officers vote by hidden weights on the product's own lists, and its learner follows."""

import sys
from pathlib import Path
from statistics import fmean

import numpy as np
from django.conf import settings
from django.db import transaction
from numpy.random import Generator

from ontology import Axis
from ontology.tables import Row
from pse_reporting.accounts.models import Grant, Role, User
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Batch, Event
from pse_reporting.exchange.column_mapping.past_reports import PastReport
from pse_reporting.exchange.imports.importing import publish_batch
from pse_reporting.exchange.imports.writing import write_chunk
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.search.similar import Options, SimilarCase, similar_to_event
from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.catalogue import catalogue

SEEDS = 10
EVENTS = 3_000
VOTERS = 5
VOTES = 200
VOTES_A_LIST = 4
MISTAKEN = 0.1
TEST_QUERIES = 100
AGREEMENT = {"": 0.5, "_lenient": 0.9}  # the share of shown cases that a voter means to agree with


def run(data: Path) -> dict[str, float]:
    settings.EMBEDDING_MODEL = "none"  # the events have terms alone
    install()
    _import_events(np.random.default_rng(0))
    voters = [User(username=f"voter{n}", name=f"Voter {n}") for n in range(VOTERS)]
    for voter in voters:
        save_user(administrator=OPERATOR, user=voter, grants=[Grant(role=Role.OFFICER)])
    events = list(Event.objects.prefetch_related("annotations"))
    results: dict[str, list[float]] = {}
    for seed in range(SEEDS):
        for suffix, agreement in AGREEMENT.items():
            with transaction.atomic():
                measured = _simulate(np.random.default_rng(seed), events, voters, agreement)
                transaction.set_rollback(True)
            print(f"seed {seed}{suffix}: {measured}", file=sys.stderr)
            for key, value in measured.items():
                results.setdefault(key if key == "overlap_0" else key + suffix, []).append(value)
    return {key: round(fmean(values), 3) for key, values in results.items()}


def _import_events(random: Generator) -> None:
    """One to three terms on every axis of the starter taxonomy, some terms far commoner than others."""

    def draw(axis: Axis) -> list[list[str]]:
        codes = random.permutation(list(axis.terms))
        odds = 1 / np.arange(1, len(codes) + 1)
        return [
            random.choice(codes, random.integers(1, 4), replace=False, p=odds / odds.sum()).tolist()
            for _ in range(EVENTS)
        ]

    drawn = {name: draw(axis) for name, axis in catalogue().graph.items()}
    reports = [
        PastReport(
            Row(n, {}), str(n), None, {"narrative": ""}, {axis: rows[n] for axis, rows in drawn.items()}
        )
        for n in range(EVENTS)
    ]
    write_chunk(batch := Batch.objects.create(), reports, {})
    publish_batch(OPERATOR, batch)


def _simulate(
    random: Generator, events: list[Event], voters: list[User], agreement: float
) -> dict[str, float]:
    axes = list(catalogue().axes)
    hidden = dict(zip(axes, random.dirichlet(np.ones(len(axes))).tolist(), strict=True))
    shuffled = [events[n] for n in random.permutation(len(events))]
    tested, voted_on = shuffled[:TEST_QUERIES], iter(shuffled[TEST_QUERIES:])

    def liking(case: SimilarCase) -> float:
        return sum(hidden[axis] * score for axis, score in case.match.axes.items())

    def shown_for(voter: User, event: Event) -> list[SimilarCase]:
        cases = similar_to_event(voter, event, Options())
        return cases.ranked + cases.further_down

    # Voters set their bar by all that they have been shown so far.
    seen = [liking(case) for _ in range(5) for case in shown_for(voters[0], next(voted_on))]
    measured, verdicts = {"overlap_0": _overlap(tested, hidden)}, list[bool]()
    while len(verdicts) < VOTES:
        event, voter = next(voted_on), voters[random.integers(VOTERS)]
        shown = shown_for(voter, event)
        seen += map(liking, shown)
        bar = np.quantile(seen, 1 - agreement)
        for position in random.permutation(len(shown))[: min(VOTES_A_LIST, VOTES - len(verdicts))]:
            case = shown[position]
            verdicts.append(bool(liking(case) >= bar) != (random.random() < MISTAKEN))
            vote_on_match(voter=voter, event=event, match=case.event, agrees=verdicts[-1], ballot=case.ballot)
        update_weights()
    return measured | {f"overlap_{VOTES}": _overlap(tested, hidden), "agreed": fmean(verdicts)}


def _overlap(queries: list[Event], hidden: dict[str, float]) -> float:
    index, learned = current_index(), current_weights().weights
    shares = []
    for event in queries:
        others = np.ones(len(index.cases.terms), dtype=bool)
        others[index.rows_of([event.pk])] = False
        ours, theirs = (
            {
                m.case
                for m in index.cases.search(index.catalogue.tags(event.term_ids()), weights=w).top(10, others)
            }
            for w in (learned, hidden)
        )
        shares.append(len(ours & theirs) / len(theirs))
    return round(fmean(shares), 3)
