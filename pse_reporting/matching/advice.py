"""What helped before: lessons for a reporter, and the common solutions across similar cases."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ontology import AxisKind
from pse_reporting.events.models import Event, Lesson, Report, Source
from pse_reporting.events.visibility import published_lessons
from pse_reporting.matching.ballots import Shown
from pse_reporting.matching.models import TermMatrix
from pse_reporting.matching.reasons import Reason, reasons
from pse_reporting.matching.weights import current_weights
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue
from similarity.measures import DEFAULT_MEASURE
from similarity.ranking import CaseBase

LESSONS_ON_A_RECEIPT = 3
GENERAL_SOLUTIONS = 6


@dataclass(frozen=True)
class MatchedLesson:
    lesson: Lesson
    reasons: list[Reason]
    ballot: str
    agrees: bool | None


@dataclass(frozen=True)
class CommonSolutions:
    lessons: list[tuple[Lesson, int]]  # each with the number of cases that it covers
    remedies: list[tuple[Term, int]]
    general: list[str]


def told_term_ids(report: Report, *sources: Source) -> list[int]:
    """The terms as filed. An officer's corrections are not the reporter's to see."""
    return [a.term_id for a in report.event.annotations.all() if a.source in (Source.REPORTER, *sources)]


def lessons_for(report: Report) -> list[MatchedLesson]:
    """Lessons are their own case base, so a receipt needs no index and reveals nothing of other reports."""
    lessons = list(published_lessons().order_by("published_on", "pk").prefetch_related("terms"))
    term_ids, terms = told_term_ids(report, Source.UNIT), catalogue()
    tags = terms.tags(term_ids)
    cases = CaseBase.of(terms.space, (terms.tags(lesson.term_ids()) for lesson in lessons))
    matches = cases.search(tags, weights=current_weights().weights).top(len(lessons))
    votes = dict(report.vote_set.values_list("lesson", "agrees"))
    return [
        MatchedLesson(
            lesson := lessons[match.case],
            reasons(terms, tags, lesson.term_ids(), match),
            Shown(DEFAULT_MEASURE, _on_axes_of(lesson, match.axes)).sign(report, lesson),
            votes.get(lesson.pk),
        )
        for match in [match for match in matches if match.close][:LESSONS_ON_A_RECEIPT]
    ]


def _on_axes_of(lesson: Lesson, scores: Mapping[str, float]) -> dict[str, float]:
    """Lessons seldom name a clinical area. Votes on them must not teach that it does not matter."""
    tagged = catalogue().tags(lesson.term_ids())
    return {axis: score for axis, score in scores.items() if axis in tagged}


def general_advice(term_ids: Collection[int]) -> list[tuple[Term, list[str]]]:
    terms = catalogue()
    chosen = sorted({terms.current(term_id) for term_id in term_ids}, key=lambda term: term.pk)
    return [(term, solutions) for term in chosen if (solutions := terms.solutions(term))]


def common_solutions(events: Sequence[Event]) -> CommonSolutions:
    terms = catalogue()
    lessons = Counter(lesson for event in events for lesson in event.lessons.all())
    tagged = Counter(term for e in events for term in dict.fromkeys(map(terms.current, e.term_ids())))
    general: Counter[str] = Counter()
    for term, count in tagged.items():
        if term.axis.kind == AxisKind.SUBJECT:
            general.update(dict.fromkeys(terms.solutions(term), count))
    return CommonSolutions(
        lessons.most_common(),
        [(term, count) for term, count in tagged.most_common() if term.axis.kind == AxisKind.REMEDY],
        [solution for solution, _ in general.most_common(GENERAL_SOLUTIONS)],
    )


def related_terms(chosen: Sequence[Term], limit: int = 6) -> list[Term]:
    """Terms in use that are most like the chosen ones, from the worker's term-to-term matrix."""
    best: Counter[int] = Counter()
    for matrix in TermMatrix.objects.filter(axis__in={term.axis_id for term in chosen}):
        for term in chosen:
            best |= Counter(dict(matrix.nearest.get(str(term.pk), [])))
    terms = catalogue().terms
    related = (terms[term_id] for term_id, _ in best.most_common())
    return [term for term in related if term not in chosen and not term.retired][:limit]
