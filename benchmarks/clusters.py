"""The cluster detector, run weekly over simulated years."""

import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from benchmarks.harness.figures import Figures
from narrative.embedding.vectors import quantise, unit
from ontology import AxisKind, starter_taxonomy
from patterns.clusters import WINDOW, WINDOWS_OF_HISTORY, Cluster, Events, continued, find_clusters
from patterns.grouping import points_of
from similarity.space import Integers, TermSpace
from similarity.texts import TextRows

YEARS = 10
REPORTS_A_YEAR = 8_000
GROWTH_A_YEAR = 1.3
KINDS = 400
UNITS = 30
DIMENSIONS = 384
SCATTER = 0.35  # each kind's rate varies by this much from month to month

DAYS_A_WEEK = 7
DAYS_A_MONTH = 30
DAYS_A_YEAR = 365
DAYS_OF_HISTORY = 365
DAYS_WATCHED = 52 * DAYS_A_WEEK
DAYS_SIMULATED = DAYS_OF_HISTORY + DAYS_WATCHED

BURSTS_A_YEAR = 10
EVENTS_A_BURST = 10
# A burst is of an uncommon kind, which usually has this many events in four weeks.
FEWEST_USUAL_EVENTS = 0.3
MOST_USUAL_EVENTS = 1.5
# Any look earlier than this before a burst's last day has seen less than half of the burst's days.
DAYS_TO_LOOK_BACK = 15

UNTAGGED_SHARE = 0.25
SUBJECT_SUGGESTED_RIGHTLY = 0.6
SUBJECT_TAGGED_RIGHTLY = 0.85
FACTOR_TAGGED_RIGHTLY = 0.5

# These give cosines of about 0.2 between any two texts, 0.35 within a subject and 0.5 within a kind.
COMMON_WEIGHT = 0.45
SUBJECT_WEIGHT = 0.39
KIND_WEIGHT = 0.39
NOISE_WEIGHTS = (0.45, 1)


@dataclass(frozen=True)
class Reports:
    """Simulated reports, with a row for each in every array."""

    days: Integers
    subjects: Integers
    factors: Integers
    vectors: np.ndarray
    units: Integers

    def followed_by(self, later: "Reports") -> "Reports":
        return Reports(
            days=np.concatenate([self.days, later.days]),
            subjects=np.concatenate([self.subjects, later.subjects]),
            factors=np.concatenate([self.factors, later.factors]),
            vectors=np.concatenate([self.vectors, later.vectors]),
            units=np.concatenate([self.units, later.units]),
        )


class Hospital:
    """Each kind of event has a term for what went wrong, a contributing factor, and a place among texts."""

    def __init__(self, random: Generator, reports_a_year: int) -> None:
        self.random = random
        self._taxonomy = starter_taxonomy()
        self.space = TermSpace(self._taxonomy)
        self._subject_terms = self._terms_on_axes(AxisKind.SUBJECT)
        self._factor_terms = self._terms_on_axes(AxisKind.CIRCUMSTANCE)

        self._subject_of_kind = random.choice(self._subject_terms, KINDS)
        self._factor_of_kind = random.choice(self._factor_terms, KINDS)
        self._topic_of_kind = self._draw_topics()
        # As in Zipf's law, a few kinds are common and most are rare.
        shares = 1 / np.arange(3, KINDS + 3)
        self._daily_rates = shares / shares.sum() * reports_a_year / DAYS_A_YEAR

        self.reports = self._draw_usual_reports()

    def _terms_on_axes(self, kind: AxisKind) -> list[int]:
        numbers: list[int] = []
        for axis in self._taxonomy.values():
            if axis.kind == kind:
                numbers.extend(self.space.numbers[axis.name, code] for code in axis.terms)
        return numbers

    def _draw_directions(self, count: int) -> np.ndarray:
        return unit(self.random.standard_normal((count, DIMENSIONS), np.float32))

    def _draw_topics(self) -> np.ndarray:
        common = self._draw_directions(1)
        by_term = self._draw_directions(self.space.size)
        by_subject = by_term[self._subject_of_kind]
        by_kind = self._draw_directions(KINDS)
        topics: np.ndarray = COMMON_WEIGHT * common + SUBJECT_WEIGHT * by_subject + KIND_WEIGHT * by_kind
        return topics

    def _draw_usual_reports(self) -> Reports:
        days = np.arange(DAYS_SIMULATED)
        # Each kind's months begin on a day of their own, so that the kinds do not swing together.
        month_offsets = self.random.integers(DAYS_A_MONTH, size=KINDS)
        months = (days[:, None] + month_offsets) // DAYS_A_MONTH
        monthly_swings = self.random.gamma(SCATTER**-2, SCATTER**2, (months.max() + 1, KINDS))
        swings = monthly_swings[months, np.arange(KINDS)]

        years_from_midpoint = (days - DAYS_OF_HISTORY - DAYS_WATCHED / 2) / DAYS_A_YEAR
        growth = GROWTH_A_YEAR**years_from_midpoint
        counts_by_day_and_kind = self.random.poisson(growth[:, None] * swings * self._daily_rates)

        cell_of_report = np.repeat(np.arange(counts_by_day_and_kind.size), counts_by_day_and_kind.ravel())
        report_days, report_kinds = np.divmod(cell_of_report, KINDS)
        return self._draw_reports(report_days, report_kinds)

    def _draw_reports(self, days: Integers, kinds: Integers) -> Reports:
        count = len(kinds)

        is_untagged = self.random.random(count) < UNTAGGED_SHARE
        chance_of_right_subject = np.where(is_untagged, SUBJECT_SUGGESTED_RIGHTLY, SUBJECT_TAGGED_RIGHTLY)
        has_right_subject = self.random.random(count) < chance_of_right_subject
        random_subjects = self.random.choice(self._subject_terms, count)

        has_right_factor = self.random.random(count) < FACTOR_TAGGED_RIGHTLY
        random_factors = self.random.choice(self._factor_terms, count)

        noise_weights = self.random.uniform(*NOISE_WEIGHTS, (count, 1))
        noise = noise_weights * self._draw_directions(count)

        return Reports(
            days=days,
            subjects=np.where(has_right_subject, self._subject_of_kind[kinds], random_subjects),
            factors=np.where(has_right_factor, self._factor_of_kind[kinds], random_factors),
            vectors=quantise(self._topic_of_kind[kinds] + noise),
            units=self.random.integers(UNITS, size=count),
        )

    def draw_burst(self, last_day: int) -> Reports:
        """Extra reports of one uncommon kind, in the four weeks that end on this day."""
        usual_events = self._daily_rates * WINDOW
        is_uncommon = (usual_events >= FEWEST_USUAL_EVENTS) & (usual_events <= MOST_USUAL_EVENTS)
        kind = self.random.choice(np.flatnonzero(is_uncommon))
        days = last_day - self.random.integers(WINDOW, size=EVENTS_A_BURST)
        return self._draw_reports(days, np.full(EVENTS_A_BURST, kind))

    def look(self, today: int, reports: Reports) -> tuple[Integers, list[Cluster]]:
        """The rows that the detector is given on this day, and its clusters, which index those rows."""
        too_long_ago = today - WINDOW * (WINDOWS_OF_HISTORY + 1)
        rows = np.flatnonzero((reports.days > too_long_ago) & (reports.days <= today))

        ancestors = self.space.ancestors
        term_counts = ancestors[reports.subjects[rows]] + ancestors[reports.factors[rows]]
        terms = csr_array(term_counts > 0)
        points = points_of(_texts_without_words(reports.vectors[rows]), np.arange(len(rows)))
        ages = today - reports.days[rows]
        return rows, find_clusters(Events(ages, reports.units[rows], terms, points))


def _texts_without_words(vectors: np.ndarray) -> TextRows:
    word_starts = np.zeros(len(vectors) + 1, int)
    words = np.zeros(0, np.uint32)
    lengths = np.linalg.norm(vectors.astype(np.float32), axis=1)
    scales = (1 / lengths).astype(np.float32)
    return TextRows(word_starts, words, vectors, scales)


def run(data: Path) -> Figures:
    random = np.random.default_rng(1)
    false_alerts = []
    detected = []
    for _ in range(YEARS):
        hospital = Hospital(random, REPORTS_A_YEAR)
        false_alerts.append(_alerts_in_a_year(hospital))
        detected += [_detects_a_burst(hospital) for _ in range(BURSTS_A_YEAR)]
        print(false_alerts, sum(detected), "of", len(detected), file=sys.stderr)

    usual_seconds = _seconds_a_look(Hospital(random, REPORTS_A_YEAR))
    tenfold_seconds = _seconds_a_look(Hospital(random, 10 * REPORTS_A_YEAR))
    return {
        "false_alerts_per_year": round(fmean(false_alerts), 2),
        "detected": round(fmean(detected), 3),
        "time_10x": round(tenfold_seconds / usual_seconds, 2),
        "seconds": round(usual_seconds, 2),
    }


def _alerts_in_a_year(hospital: Hospital) -> int:
    """A cluster that continues one from an earlier week raises no new alert."""
    members_by_alert: dict[int, set[int]] = {}
    end_of_first_week = DAYS_OF_HISTORY + DAYS_A_WEEK - 1
    for today in range(end_of_first_week, DAYS_SIMULATED, DAYS_A_WEEK):
        rows, clusters = hospital.look(today, hospital.reports)
        for cluster in clusters:
            recent = rows[cluster.recent].tolist()
            earlier = rows[cluster.earlier].tolist()
            alert = continued(recent + earlier, members_by_alert)
            if alert is None:
                alert = len(members_by_alert)
                members_by_alert[alert] = set()
            members_by_alert[alert].update(recent)
    return len(members_by_alert)


def _detects_a_burst(hospital: Hospital) -> bool:
    """Whether a cluster has at least half of a burst's events, no later than the first look after them."""
    last_day = int(hospital.random.integers(DAYS_OF_HISTORY + WINDOW, DAYS_SIMULATED - DAYS_A_WEEK))
    reports = hospital.reports.followed_by(hospital.draw_burst(last_day))
    first_row_of_burst = len(hospital.reports.days)

    first_look_after = last_day + int(hospital.random.integers(DAYS_A_WEEK))
    for today in range(first_look_after, last_day - DAYS_TO_LOOK_BACK, -DAYS_A_WEEK):
        rows, clusters = hospital.look(today, reports)
        for cluster in clusters:
            events_from_burst = np.count_nonzero(rows[cluster.recent] >= first_row_of_burst)
            if events_from_burst >= EVENTS_A_BURST / 2:
                return True
    return False


def _seconds_a_look(hospital: Hospital) -> float:
    """The fastest of the last three weekly looks."""
    seconds = []
    for today in range(DAYS_SIMULATED - 3 * DAYS_A_WEEK, DAYS_SIMULATED, DAYS_A_WEEK):
        start = time.perf_counter()
        hospital.look(today, hospital.reports)
        seconds.append(time.perf_counter() - start)
    return min(seconds)
