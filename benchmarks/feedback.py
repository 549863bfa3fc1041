"""Simulated officers vote by hidden weights on the product's own lists, and its learner follows."""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from django.db import transaction
from numpy.random import Generator

from benchmarks.harness.figures import Figures, rounded
from benchmarks.harness.voters import add_voters
from narrative.starter_texts import starter_texts
from ontology import Axis
from ontology.tables import Row
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Batch, Event
from pse_reporting.exchange.column_mapping.past_report import PastReport
from pse_reporting.exchange.imports.importing import publish_batch
from pse_reporting.exchange.imports.writing import write_chunk
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.search.similar import Options, SimilarCase, similar_to_event
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.event_readings import update_readings
from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.ranking import NARRATIVE

SEEDS = 40
EVENTS = 3_000
MOST_TERMS_AN_AXIS = 3
VOTERS = 5
VOTES = 200
VOTES_A_LIST = 4
VOTES_A_LEARNING = 20
LISTS_SEEN_BEFORE_VOTING = 5
MISTAKEN_SHARE = 0.1
TEST_QUERIES = 40
RANKS_COMPARED = 10
# The share of shown cases that a voter means to agree with, by the suffix of the figures.
AGREEMENT_BY_SUFFIX = {"": 0.5, "_lenient": 0.9}
OVERLAP_BEFORE_VOTING = "overlap_0"

Weights = dict[str, float]


def run(data: Path) -> Figures:
    install()
    _import_events(np.random.default_rng(0))
    voters = add_voters(VOTERS)
    events = list(Event.objects.select_related("reading").prefetch_related("annotations", "reports"))

    samples: dict[str, list[float]] = defaultdict(list)
    for seed in range(SEEDS):
        for suffix, agreement in AGREEMENT_BY_SUFFIX.items():
            with transaction.atomic():
                figures = Simulation(np.random.default_rng(seed), events, voters, agreement).run()
                transaction.set_rollback(True)
            print(f"seed {seed}{suffix}: {figures}", file=sys.stderr)
            # Before any vote, it makes no difference how lenient the voters are.
            samples[OVERLAP_BEFORE_VOTING].append(figures.pop(OVERLAP_BEFORE_VOTING))
            for name, value in figures.items():
                samples[name + suffix].append(value)
    return rounded({name: fmean(values) for name, values in samples.items()}, 3)


def _import_events(random: Generator) -> None:
    """Import events that have terms on every axis of the starter taxonomy, and a starter example's text."""
    narratives = random.choice([text.narrative for text in starter_texts()], EVENTS, replace=False).tolist()
    drawn_by_axis = {name: _draw_codes(random, axis) for name, axis in catalogue().graph.items()}
    reports = []
    for number, narrative in enumerate(narratives):
        codes = {axis: drawn[number] for axis, drawn in drawn_by_axis.items()}
        reports.append(PastReport(Row(number, {}), str(number), None, {"narrative": narrative}, codes))
    batch = Batch.objects.create()
    write_chunk(batch, reports, {})
    publish_batch(OPERATOR, batch)
    update_readings()


def _draw_codes(random: Generator, axis: Axis) -> list[list[str]]:
    """A few of the axis's terms for each event, with some terms far commoner than others."""
    codes = random.permutation(list(axis.terms))
    odds = 1 / np.arange(1, len(codes) + 1)
    chances = odds / odds.sum()
    drawn = []
    for _ in range(EVENTS):
        count = random.integers(1, MOST_TERMS_AN_AXIS + 1)
        drawn.append(random.choice(codes, count, replace=False, p=chances).tolist())
    return drawn


class Simulation:
    """Voters who share one set of hidden weights."""

    def __init__(self, random: Generator, events: list[Event], voters: list[User], agreement: float) -> None:
        self._random = random
        self._voters = voters
        self._agreement = agreement

        axes = [*catalogue().axes, NARRATIVE]
        weights = random.dirichlet(np.ones(len(axes))).tolist()
        self._hidden_weights: Weights = dict(zip(axes, weights, strict=True))

        shuffled = [events[position] for position in random.permutation(len(events))]
        self._test_queries = shuffled[:TEST_QUERIES]
        self._events_to_vote_on = iter(shuffled[TEST_QUERIES:])

        # Voters set their bar by all that they have been shown so far.
        self._scores_seen: list[float] = []
        self._verdicts: list[bool] = []

    def run(self) -> Figures:
        for _ in range(LISTS_SEEN_BEFORE_VOTING):
            self._show_list(self._voters[0], next(self._events_to_vote_on))
        overlap_before_voting = self._mean_overlap()

        while len(self._verdicts) < VOTES:
            self._vote_on_a_list()
            if len(self._verdicts) % VOTES_A_LEARNING == 0:
                update_weights()
        return {
            OVERLAP_BEFORE_VOTING: overlap_before_voting,
            f"overlap_{VOTES}": self._mean_overlap(),
            "agreed": fmean(self._verdicts),
        }

    def _hidden_score(self, case: SimilarCase) -> float:
        return sum(self._hidden_weights[axis] * score for axis, score in case.match.axes.items())

    def _show_list(self, voter: User, event: Event) -> list[SimilarCase]:
        cases = similar_to_event(voter, event, Options())
        shown = cases.ranked + cases.further_down
        self._scores_seen.extend(self._hidden_score(case) for case in shown)
        return shown

    def _vote_on_a_list(self) -> None:
        event = next(self._events_to_vote_on)
        voter = self._voters[self._random.integers(VOTERS)]
        shown = self._show_list(voter, event)
        bar = np.quantile(self._scores_seen, 1 - self._agreement)

        vote_count = min(VOTES_A_LIST, VOTES - len(self._verdicts))
        for position in self._random.permutation(len(shown))[:vote_count]:
            case = shown[position]
            agrees = bool(self._hidden_score(case) >= bar)
            if self._random.random() < MISTAKEN_SHARE:
                agrees = not agrees
            self._verdicts.append(agrees)
            vote_on_match(voter=voter, event=event, match=case.event, agrees=agrees, ballot=case.ballot)

    def _mean_overlap(self) -> float:
        """The share of the hidden weights' top cases that the learned weights put at the top too."""
        index = current_index()
        learned_weights = current_weights().weights

        def top_cases(event: Event, weights: Weights) -> set[int]:
            is_another_event = np.ones(len(index.cases.terms), dtype=bool)
            is_another_event[index.rows_of([event.pk])] = False
            search = index.cases.search(case_of_event(event), weights=weights)
            return {match.case for match in search.top(RANKS_COMPARED, is_another_event)}

        shares = []
        for event in self._test_queries:
            learned_top = top_cases(event, learned_weights)
            hidden_top = top_cases(event, self._hidden_weights)
            shares.append(len(learned_top & hidden_top) / len(hidden_top))
        return round(fmean(shares), 3)
