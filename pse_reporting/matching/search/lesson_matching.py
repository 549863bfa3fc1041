"""What helped before: the lessons and the general advice for a reporter."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from narrative import Reader
from ontology import AxisKind
from pse_reporting.events.lessons import LESSONS
from pse_reporting.events.models import Lesson, Report, Source
from pse_reporting.events.visibility import published_lessons
from pse_reporting.jobs import counters
from pse_reporting.matching.feedback.ballots import Shown
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.search.reasons import Explainer, Reason
from pse_reporting.matching.text.cases import as_text, case_of_text
from pse_reporting.matching.text.loaded_models import reader
from pse_reporting.matching.text.stored_vectors import embed_published
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term
from similarity.measures import DEFAULT_MEASURE
from similarity.ranking import NARRATIVE, Case, CaseBase, Match

LESSONS_ON_A_RECEIPT = 3
_LESSONS_CONSIDERED = 30
_APT = 0.45


@dataclass(frozen=True)
class MatchedLesson:
    lesson: Lesson
    reasons: list[Reason]
    ballot: str
    agrees: bool | None


@dataclass(frozen=True)
class Answer:
    lessons: list[MatchedLesson]
    advice: list[tuple[Term, list[str]]]


def told_term_ids(report: Report, *sources: Source) -> list[int]:
    """The terms as filed. An officer's corrections are not the reporter's to see."""
    return [a.term_id for a in report.event.annotations.all() if a.source in (Source.REPORTER, *sources)]


@dataclass(frozen=True)
class _Library:
    """The published lessons as their own case base, so that matching them reveals nothing of any report."""

    lessons: list[Lesson]
    cases: list[Case]
    base: CaseBase


@lru_cache(maxsize=1)
def _library(terms: Catalogue, reading: Reader, stamp: UUID | None) -> _Library:
    lessons = list(published_lessons().order_by("published_on", "pk").prefetch_related("terms"))
    passages = reading.embed([reading.split(_text_of(lesson)) for lesson in lessons], embed_published)
    cases = [
        Case(terms.tags(lesson.term_ids()), text=as_text(passage))
        for lesson, passage in zip(lessons, passages, strict=True)
    ]
    return _Library(lessons, cases, CaseBase.of(terms.space, cases))


def _text_of(lesson: Lesson) -> str:
    return f"{lesson.title}. {lesson.what_happened}"


def matching_lessons(query: Case) -> list[tuple[Lesson, Match, list[Reason]]]:
    terms = catalogue()
    library = _library(terms, reader(), counters.stamp(LESSONS))
    matches = library.base.search(query, weights=current_weights().weights).top(_LESSONS_CONSIDERED)
    explain = Explainer(terms, library.base, query)
    return [
        (
            lesson := library.lessons[match.case],
            match,
            explain(match, library.cases[match.case], _text_of(lesson)),
        )
        for match in [match for match in matches if _is_apt(match, terms)][:LESSONS_ON_A_RECEIPT]
    ]


def _is_apt(match: Match, terms: Catalogue) -> bool:
    """A reporter cannot weigh a distant lesson as an officer can, so the bar is higher than
    for a close case."""
    subjects = [match.axes.get(axis.name, 0) for axis in terms.axes_of_kind(AxisKind.SUBJECT)]
    return max(subjects, default=0) + match.axes.get(NARRATIVE, 0) >= _APT


def answer_to(report: Report) -> Answer:
    terms, told = catalogue(), told_term_ids(report)
    query = case_of_text(report.narrative, terms.tags(told_term_ids(report, Source.UNIT)))
    votes = dict(report.vote_set.values_list("lesson", "agrees"))
    lessons = [
        MatchedLesson(
            lesson,
            reasons,
            Shown(DEFAULT_MEASURE, _on_axes_of(lesson, match.axes)).sign(report, lesson),
            votes.get(lesson.pk),
        )
        for lesson, match, reasons in matching_lessons(query)
    ]
    likely = [
        terms.ids[axis, code] for axis, own in query.suggested.items() for code, c in own.items() if c >= 0.5
    ]
    return Answer(lessons, general_advice(told or likely))


def _on_axes_of(lesson: Lesson, scores: Mapping[str, float]) -> dict[str, float]:
    """Lessons seldom name a clinical area. Votes on them must not teach that it does not matter."""
    tagged = catalogue().tags(lesson.term_ids())
    return {axis: score for axis, score in scores.items() if axis in (*tagged, NARRATIVE)}


def general_advice(term_ids: Collection[int]) -> list[tuple[Term, list[str]]]:
    terms = catalogue()
    chosen = sorted({terms.current(term_id) for term_id in term_ids}, key=lambda term: term.pk)
    return [(term, solutions) for term in chosen if (solutions := terms.solutions(term))]
