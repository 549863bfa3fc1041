"""The cluster detector, run weekly over simulated years."""

import sys
import time
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from narrative.embedding import quantise, unit
from ontology import AxisKind, starter_taxonomy
from patterns.clusters import WINDOW, WINDOWS_OF_HISTORY, Cluster, Events, continued, find_clusters
from patterns.grouping import points_of
from similarity.space import Integers, TermSpace
from similarity.texts import TextRows

REPORTS_A_YEAR = 8_000
YEARS, BURSTS_A_YEAR, EXTRA = 10, 10, 10
KINDS, UNITS, DIMENSIONS = 400, 30, 384
HISTORY, YEAR = 365, 364
UNCOMMON = (0.3, 1.5)  # events in four weeks
GROWTH_A_YEAR = 1.3
SCATTER = 0.35  # each kind's rate varies by this much from month to month
UNTAGGED, SUGGESTED_RIGHTLY, TAGGED_RIGHTLY = 0.25, 0.6, 0.85


class Hospital:
    """Each kind of event has a term for what went wrong, a contributing factor, and a place among texts."""

    def __init__(self, random: Generator, reports_a_year: int) -> None:
        self.random, self.space = random, TermSpace(taxonomy := starter_taxonomy())
        self.subjects, self.factors = (
            [
                self.space.numbers[a.name, code]
                for a in taxonomy.values()
                if a.kind == kind
                for code in a.terms
            ]
            for kind in (AxisKind.SUBJECT, AxisKind.CIRCUMSTANCE)
        )
        self.subject, self.factor = random.choice(self.subjects, KINDS), random.choice(self.factors, KINDS)
        shares = 1 / np.arange(3, KINDS + 3)
        self.daily = shares / shares.sum() * reports_a_year / 365
        # Cosines of about 0.2 between any two texts, 0.35 within a subject and 0.5 within a kind.
        common, by_subject = self._noise(1), self._noise(self.space.size)
        self.topics = 0.45 * common + 0.39 * by_subject[self.subject] + 0.39 * self._noise(KINDS)

        days = np.arange(HISTORY + YEAR)
        months = (days[:, None] + random.integers(30, size=KINDS)) // 30
        swings = random.gamma(SCATTER**-2, SCATTER**2, (months.max() + 1, KINDS))[months, np.arange(KINDS)]
        growth = GROWTH_A_YEAR ** ((days - HISTORY - YEAR / 2) / 365)
        counts = random.poisson(growth[:, None] * swings * self.daily)
        self.days, self.kinds = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), KINDS)
        self.reports = self._reports(self.kinds)

    def _noise(self, count: int) -> np.ndarray:
        return unit(self.random.standard_normal((count, DIMENSIONS), np.float32))

    def _reports(self, kinds: Integers) -> tuple[np.ndarray, ...]:
        count, draw = len(kinds), self.random.random
        rightly = np.where(draw(count) < UNTAGGED, SUGGESTED_RIGHTLY, TAGGED_RIGHTLY)
        subject = np.where(
            draw(count) < rightly, self.subject[kinds], self.random.choice(self.subjects, count)
        )
        factor = np.where(draw(count) < 0.5, self.factor[kinds], self.random.choice(self.factors, count))
        vectors = quantise(self.topics[kinds] + self.random.uniform(0.45, 1, (count, 1)) * self._noise(count))
        return subject, factor, vectors, self.random.integers(UNITS, size=count)

    def burst(self, last_day: int) -> tuple[Integers, tuple[np.ndarray, ...]]:
        monthly = self.daily * WINDOW
        kind = self.random.choice(np.flatnonzero((monthly >= UNCOMMON[0]) & (monthly <= UNCOMMON[1])))
        return last_day - self.random.integers(WINDOW, size=EXTRA), self._reports(np.full(EXTRA, kind))

    def look(
        self, today: int, days: Integers, reports: tuple[np.ndarray, ...]
    ) -> tuple[Integers, list[Cluster]]:
        rows = np.flatnonzero((days <= today) & (days > today - WINDOW * (WINDOWS_OF_HISTORY + 1)))
        subject, factor, vectors, places = (column[rows] for column in reports)
        scales = (1 / np.linalg.norm(vectors.astype(np.float32), axis=1)).astype(np.float32)
        texts = TextRows(np.zeros(len(rows) + 1, int), np.zeros(0, np.uint32), vectors, scales)
        terms = csr_array((self.space.ancestors[subject] + self.space.ancestors[factor]) > 0)
        points = points_of(texts, np.arange(len(rows)))
        return rows, find_clusters(Events(today - days[rows], places, terms, points))


def run(data: Path) -> dict[str, float]:
    random = np.random.default_rng(1)
    false_alerts, detected = [], []
    for _ in range(YEARS):
        hospital = Hospital(random, REPORTS_A_YEAR)
        false_alerts.append(_alerts_in_a_year(hospital))
        detected += [_is_detected(hospital) for _ in range(BURSTS_A_YEAR)]
        print(false_alerts, sum(detected), "of", len(detected), file=sys.stderr)
    small, large = (_seconds(Hospital(random, REPORTS_A_YEAR * times)) for times in (1, 10))
    return {
        "false_alerts_per_year": round(fmean(false_alerts), 2),
        "detected": round(fmean(detected), 3),
        "time_10x": round(large / small, 2),
        "seconds": round(small, 2),
    }


def _alerts_in_a_year(hospital: Hospital) -> int:
    known: dict[int, set[int]] = {}
    for today in range(HISTORY + 6, HISTORY + YEAR, 7):
        rows, clusters = hospital.look(today, hospital.days, hospital.reports)
        for cluster in clusters:
            key = continued(rows[np.r_[cluster.recent, cluster.earlier]].tolist(), known)
            known.setdefault(len(known) if key is None else key, set()).update(rows[cluster.recent].tolist())
    return len(known)


def _is_detected(hospital: Hospital) -> bool:
    """By a cluster that has at least half of the extra events, no later than the first look after them."""
    last_day = int(hospital.random.integers(HISTORY + WINDOW, HISTORY + YEAR - 7))
    extra_days, extra = hospital.burst(last_day)
    days = np.r_[hospital.days, extra_days]
    reports = tuple(np.concatenate(pair) for pair in zip(hospital.reports, extra, strict=True))
    first_look_after = last_day + int(hospital.random.integers(7))
    for today in range(first_look_after, last_day - 15, -7):
        rows, clusters = hospital.look(today, days, reports)
        if any(2 * np.count_nonzero(rows[c.recent] >= len(hospital.days)) >= EXTRA for c in clusters):
            return True
    return False


def _seconds(hospital: Hospital) -> float:
    times = []
    for today in range(HISTORY + YEAR - 21, HISTORY + YEAR, 7):
        start = time.perf_counter()
        hospital.look(today, hospital.days, hospital.reports)
        times.append(time.perf_counter() - start)
    return min(times)
