"""What helped before: the lessons and the general advice for a reporter."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

import numpy as np

from narrative import Reader
from pse_reporting.events.lessons import LESSONS, published_lessons
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Lesson, Report, Source
from pse_reporting.jobs import counters
from pse_reporting.matching.feedback.ballots import Ballot
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.search.reasons import Explainer, Reason, in_one_line
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.cases import as_text, case_of_text
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.failures import failures_among, with_ancestors_and_descendants, worth_advising_on
from pse_reporting.taxonomy.models import Term
from similarity.measures import DEFAULT_MEASURE
from similarity.ranking import NARRATIVE, Case, CaseBase, Match

_LESSONS_ON_A_RECEIPT = 3
_LESSONS_CONSIDERED = 30
# A reporter cannot weigh a distant lesson as an officer can, so these ask more than a close case does.
_LEAST_NARRATIVE_SCORE_FOR_THE_SAME_FAILURE = 0.1
_LEAST_NARRATIVE_SCORE_FOR_AN_UNKNOWN_FAILURE = 0.2
_LEAST_NARRATIVE_SCORE_FOR_ANOTHER_FAILURE = 0.5
_LEAST_SHARE_OF_THE_BEST_SCORE = 0.8
_FEWEST_WORDS_TO_TELL = 8
_LEAST_CONFIDENCE_FOR_ADVICE = 0.5


class LessonMatch(NamedTuple):
    lesson: Lesson
    match: Match
    reasons: list[Reason]


@dataclass(frozen=True)
class LessonOnReceipt:
    """A lesson that matches a report, with the reporter's vote on it."""

    lesson: Lesson
    reasons: list[Reason]
    ballot: str
    agrees: bool | None
    is_from_this_event: bool

    @property
    def why(self) -> str:
        if self.is_from_this_event:
            return "This lesson was written from the event that you reported."
        return in_one_line(self.reasons)


@dataclass(frozen=True)
class WhatHelpedBefore:
    lessons: list[LessonOnReceipt]
    advice: list[tuple[Term, list[str]]]


@dataclass(frozen=True)
class _PublishedLessons:
    """The published lessons as their own case base, so that matching them reveals nothing of any report."""

    lessons: list[Lesson]
    cases: list[Case]
    base: CaseBase


def answer_to(report: Report) -> WhatHelpedBefore:
    """What the report's receipt shows. Lessons are written for staff, and are about what went wrong."""
    if report.told_by or report.is_good_care:
        return WhatHelpedBefore(lessons=[], advice=[])
    query = _case_as_told(report)
    votes = dict(report.vote_set.values_list("lesson", "agrees"))
    own_ids = _ids_of_lessons_from(report)
    lessons = []
    for lesson, match, reasons in matching_lessons(query, always=own_ids):
        ballot = Ballot(DEFAULT_MEASURE, _scores_on_axes_of(lesson, match.axes))
        lessons.append(
            LessonOnReceipt(
                lesson=lesson,
                reasons=reasons,
                ballot=ballot.sign(report, lesson),
                agrees=votes.get(lesson.pk),
                is_from_this_event=lesson.pk in own_ids,
            )
        )
    advice = _general_advice(told_term_ids(report) or _likely_term_ids(query))
    return WhatHelpedBefore(lessons, advice)


def _ids_of_lessons_from(report: Report) -> set[int]:
    """The published lessons that cover the report's event, through any of the reports that are linked."""
    covering = published_lessons().filter(events__in=counted_together(report.event))
    return set(covering.values_list("pk", flat=True))


def scores_of_lesson(report: Report, lesson: Lesson) -> dict[str, float]:
    """What a receipt's vote on the lesson would record now. It is empty if the lesson is not published."""
    published = _published_lessons(catalogue())
    if lesson not in published.lessons:
        return {}
    query = _case_as_told(report)
    [match] = published.base.search(query).matches(np.array([published.lessons.index(lesson)]))
    return _scores_on_axes_of(lesson, match.axes)


def _case_as_told(report: Report) -> Case:
    tags = catalogue().tags(told_term_ids(report, Source.UNIT))
    return case_of_text(report.narrative, tags)


def told_term_ids(report: Report, *further_sources: Source) -> list[int]:
    """The terms as filed. An officer's corrections are not the reporter's to see."""
    sources = (Source.REPORTER, *further_sources)
    annotations = report.event.annotations.all()
    return [annotation.term_id for annotation in annotations if annotation.source in sources]


def matching_lessons(query: Case, always: Collection[int] = ()) -> list[LessonMatch]:
    """The few published lessons that suit the query best, after those whose ids are in `always`."""
    terms = catalogue()
    published = _published_lessons(terms)
    search = published.base.search(query, weights=current_weights().weights)
    apt_matches = _those_that_fit(search.top(_LESSONS_CONSIDERED), query, published.cases)
    own_rows = [row for row, lesson in enumerate(published.lessons) if lesson.pk in always]
    own_matches = search.matches(np.array(own_rows)) if own_rows else []
    other_matches = [match for match in apt_matches if match.case not in own_rows]
    room = max(_LESSONS_ON_A_RECEIPT - len(own_matches), 0)

    explainer = Explainer(terms, published.base, query)
    lessons = []
    for match in [*own_matches, *other_matches[:room]]:
        lesson = published.lessons[match.case]
        reasons = explainer.reasons(match, published.cases[match.case], _text_of(lesson))
        lessons.append(LessonMatch(lesson, match, reasons))
    return lessons


def _published_lessons(terms: Catalogue) -> _PublishedLessons:
    return _published_lessons_at(terms, loaded_models.reader(), counters.stamp(LESSONS))


@lru_cache(maxsize=1)
def _published_lessons_at(terms: Catalogue, reader: Reader, stamp: UUID | None) -> _PublishedLessons:
    """The stamp is only part of the cache's key."""
    lessons = list(published_lessons().order_by("published_on", "pk").prefetch_related("terms"))
    passages = [reader.read(_text_of(lesson)) for lesson in lessons]
    cases = [
        Case(terms.tags(lesson.term_ids()), text=as_text(passage))
        for lesson, passage in zip(lessons, passages, strict=True)
    ]
    return _PublishedLessons(lessons, cases, CaseBase.of(terms.space, cases))


def _text_of(lesson: Lesson) -> str:
    return f"{lesson.title}. {lesson.what_happened}"


def _those_that_fit(best_first: list[Match], query: Case, lessons: list[Case]) -> list[Match]:
    """A flat battery and a sticking keypad share their term, so only the narrative can tell them apart."""
    fitting = [match for match in best_first if match.close]
    if _narrative_can_tell(query):
        fitting = [match for match in fitting if _reads_alike(match, query, lessons[match.case])]
    return [match for match in fitting if match.score >= _LEAST_SHARE_OF_THE_BEST_SCORE * fitting[0].score]


def _reads_alike(match: Match, query: Case, lesson: Case) -> bool:
    """Missed insulin reads much like the wrong insulin, so more is asked unless the failure is shared."""
    score = match.axes.get(NARRATIVE, 0)
    reported = _failures_of(query)
    taught = _failures_of(lesson)
    if not reported or not taught:
        return score >= _LEAST_NARRATIVE_SCORE_FOR_AN_UNKNOWN_FAILURE
    if taught.isdisjoint(with_ancestors_and_descendants(reported, catalogue())):
        return score >= _LEAST_NARRATIVE_SCORE_FOR_ANOTHER_FAILURE
    return score >= _LEAST_NARRATIVE_SCORE_FOR_THE_SAME_FAILURE


def _failures_of(case: Case) -> set[Term]:
    """Those that it is tagged with, or else those that are suggested for it."""
    taxonomy = catalogue()
    terms: list[Term] = []
    for axis, codes in case.terms().items():
        terms.extend(taxonomy.term(axis, code) for code in codes)
    return failures_among(terms)


def _narrative_can_tell(query: Case) -> bool:
    """Without embeddings, or in only a few words, even the same failure can have no score to show."""
    if query.text is None:
        return False
    return len(query.text.words) >= _FEWEST_WORDS_TO_TELL and bool(query.text.vector.any())


def _scores_on_axes_of(lesson: Lesson, scores: Mapping[str, float]) -> dict[str, float]:
    """Lessons seldom name a clinical area. Votes on them must not teach that it does not matter."""
    tags = catalogue().tags(lesson.term_ids())
    return {axis: score for axis, score in scores.items() if axis in tags or axis == NARRATIVE}


def _likely_term_ids(query: Case) -> list[int]:
    term_ids = catalogue().ids
    likely = []
    for axis, confidences in query.suggested.items():
        for code, confidence in confidences.items():
            if confidence >= _LEAST_CONFIDENCE_FOR_ADVICE:
                likely.append(term_ids[axis, code])
    return likely


def _general_advice(term_ids: Collection[int]) -> list[tuple[Term, list[str]]]:
    """Each of the terms for which the taxonomy has solutions, with those solutions."""
    terms = catalogue()
    current_terms = {terms.current(term_id) for term_id in term_ids}
    advice = []
    for term in sorted(worth_advising_on(current_terms, terms), key=lambda term: term.pk):
        solutions = terms.solutions(term)
        if solutions:
            advice.append((term, solutions))
    return advice
