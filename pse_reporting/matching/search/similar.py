"""The similar cases that a user sees: live, exact, and cut to the top after permissions and filters."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random

import numpy as np
from django.db.models import Prefetch, QuerySet

from ontology import AxisKind, Tags
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.harm import URGENT_HARMS
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.feedback.ballots import Ballot
from pse_reporting.matching.feedback.votes import votes_on, votes_on_each
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.search.index import Filters, Index, current_index
from pse_reporting.matching.search.reasons import Explainer, Reason, in_one_line
from pse_reporting.matching.search.track_record import TrackRecord, track_record
from pse_reporting.matching.text.cases import case_of_event, case_of_search, stored_case
from similarity.measures import DEFAULT_MEASURE, Measure
from similarity.ranking import NARRATIVE, Case, CaseBase, Match, Search
from similarity.space import Mask

# Votes on the top alone are mostly agreement and teach little, so a few of the next cases are shown too.
_SHOWN_FROM_FURTHER_DOWN = 3
_FURTHER_DOWN_REACH = 20
_EARLIER_CASES_ADDED = 3
_LEADING_CASES = 3
# The best match need not be a close one, so this many are looked through for one that is.
_LOOKED_THROUGH = 20
# A serious event has a long report and many tags, which thin its scores, and missing it costs the most.
_LEAST_SUBJECT_SCORE_IF_SERIOUS = 0.2
_LEAST_NARRATIVE_SCORE_IF_SERIOUS = 0.15


class Timing(StrEnum):
    """When a case happened, beside the event that it is compared with."""

    BEFORE = "before"
    SAME_DAY = "same_day"
    SINCE = "since"


@dataclass(frozen=True)
class Options:
    """How a search compares and how many cases it gives."""

    top: int = 10
    measure: Measure = DEFAULT_MEASURE
    axes: Collection[str] = ()
    filters: Filters = field(default_factory=Filters)
    # This is the paper's method: confirmed terms at equal weights.
    terms_only: bool = False


@dataclass(frozen=True)
class SimilarCase:
    """A matching event. In the list for another event, it has a ballot and any vote of the user's."""

    event: Event
    match: Match
    reasons: list[Reason]
    ballot: str = ""
    agrees: bool | None = None
    timing: Timing | None = None

    @property
    def why(self) -> str:
        return in_one_line(self.reasons)

    @property
    def is_precedent(self) -> bool:
        return self.match.close or bool(self.agrees)


@dataclass(frozen=True)
class SimilarCases:
    """The lists of the page. The cases that the user agreed with come first in `ranked`."""

    ranked: list[SimilarCase]
    further_down: list[SimilarCase] = field(default_factory=list)
    ruled_out: list[SimilarCase] = field(default_factory=list)
    # The closest precedent with severe harm or a death, unless `ranked` has it.
    serious: list[SimilarCase] = field(default_factory=list)
    # The closest precedents from before the event, if no other list has one.
    earlier: list[SimilarCase] = field(default_factory=list)
    record: TrackRecord | None = None
    query: Case | None = None  # What they were compared with.

    @property
    def precedents(self) -> list[SimilarCase]:
        return [case for case in [*self.ranked, *self.serious, *self.earlier] if case.is_precedent]

    @property
    def events(self) -> list[Event]:
        cases = [*self.ranked, *self.serious, *self.earlier, *self.further_down, *self.ruled_out]
        return [case.event for case in cases]


def start_search(cases: CaseBase, query: Case, options: Options) -> Search:
    weights = current_weights().weights
    return cases.search(
        query, measure=options.measure, weights=weights, axes=options.axes, terms_only=options.terms_only
    )


def query_of(actor: Actor, text: str, tags: Tags, options: Options) -> Case:
    return Case(tags) if options.terms_only else case_of_search(scope_of(actor), text, tags)


def similar_to(
    actor: Actor, text: str, tags: Tags, options: Options, *, with_serious: bool = True
) -> SimilarCases:
    """The cases that are like some words, some terms or both. The serious one takes a second search."""
    return similar_to_query(actor, query_of(actor, text, tags, options), options, with_serious=with_serious)


def count_close(actor: Actor, query: Case) -> int:
    """How many of the events that they may see are close matches."""
    index = current_index()
    allowed = index.allowed(scope_of(actor), Filters())
    return len(start_search(index.cases, query, Options()).close_rows(allowed))


def similar_to_query(
    actor: Actor, query: Case, options: Options, *, with_serious: bool = True
) -> SimilarCases:
    index = current_index()
    search = start_search(index.cases, query, options)
    allowed = index.allowed(scope_of(actor), options.filters)
    top = search.top(options.top, allowed)
    serious = _closest_serious(search, index, allowed, shown=top) if with_serious else []
    cases = _as_cases(with_details(visible_to(actor)), index, query, [*top, *serious])
    return SimilarCases(
        ranked=[case for case in cases if case.match not in serious],
        serious=[case for case in cases if case.match in serious],
        query=query,
    )


@dataclass(frozen=True)
class _Found:
    """The search for one event, before any matching event is loaded. Its lists are those of the page."""

    query: Case
    search: Search
    allowed: Mask  # It leaves out the event itself, and the cases that were voted on.
    voted_on: list[Match]
    agreed: list[Match]
    top: list[Match]
    serious: list[Match]
    earlier: list[Match]
    next_best: list[Match]

    @property
    def precedents(self) -> list[Match]:
        return [*self.agreed, *(match for match in [*self.top, *self.serious, *self.earlier] if match.close)]


def _find(
    user: User, event: Event, options: Options, index: Index, votes: Mapping[int, bool], *, reach: int = 0
) -> _Found:
    """`reach` says how many of the next best are wanted."""
    query = case_of_event(event)
    search = start_search(index.cases, query, options)
    allowed = index.allowed(scope_of(user), options.filters)
    allowed[index.rows_of([event.pk])] = False
    voted_on = _take_out(votes.keys(), allowed, index, search)
    agreed = [match for match in voted_on if votes[index.event_id(match.case)]]
    best = search.top(options.top + reach, allowed)
    top = best[: options.top]
    serious = _closest_serious(search, index, allowed, shown=[*agreed, *top])
    earlier = _closest_earlier(search, index, allowed, event, shown=[*agreed, *top, *serious])
    set_apart = {match.case for match in [*serious, *earlier]}
    next_best = [match for match in best[options.top :] if match.case not in set_apart]
    return _Found(query, search, allowed, voted_on, agreed, top, serious, earlier, next_best)


def similar_to_event(
    user: User, event: Event, options: Options, *, with_record: bool = False
) -> SimilarCases:
    """The cases that are like an event, with the user's own votes pinning some and ruling others out.

    The track record takes another search.
    """
    if event.is_good_care:
        return SimilarCases(ranked=[])
    index = current_index()
    votes = votes_on(user, event)
    found = _find(user, event, options, index, votes, reach=_FURTHER_DOWN_REACH)
    further_down = _draw_from_further_down(found.next_best, event, index)

    record = None
    if with_record:
        pinned_rows = np.array([match.case for match in found.agreed], np.int64)
        close_rows = found.search.close_rows(found.allowed)
        record = track_record(user, event, index, np.append(close_rows, pinned_rows))

    cases = SimilarCases(ranked=[], record=record, query=found.query)
    matches = [*found.voted_on, *found.top, *found.serious, *found.earlier, *further_down]
    for case in _as_cases(with_details(visible_to(user)), index, found.query, matches):
        votable = replace(
            case,
            ballot=Ballot(options.measure, case.match.axes).sign(event, case.event),
            agrees=votes.get(case.event.pk),
            timing=_timing_of(case.event, beside=event),
        )
        if votable.agrees is False:
            cases.ruled_out.append(votable)
        elif case.match in found.serious:
            cases.serious.append(votable)
        elif case.match in found.earlier:
            cases.earlier.append(votable)
        elif case.match in further_down:
            cases.further_down.append(votable)
        else:
            cases.ranked.append(votable)
    return cases


def leading_cases(user: User, event: Event) -> list[SimilarCase]:
    """The first few on the event's page, to be read and not voted on. There are none without a precedent."""
    if event.is_good_care:
        return []
    index = current_index()
    found = _find(user, event, Options(), index, votes_on(user, event))
    if not found.precedents:
        return []
    leading = [*found.serious, *found.earlier, *found.agreed, *found.top][:_LEADING_CASES]
    lessons = Prefetch("lessons", published_lessons())
    events = visible_to(user).select_related("unit").prefetch_related("reports", "annotations", lessons)
    cases = _as_cases(events, index, found.query, leading)
    return [replace(case, timing=_timing_of(case.event, beside=event)) for case in cases]


def precedents_of(user: User, events: Collection[Event], options: Options) -> list[Event]:
    """Those in the list of each event in turn, without their reasons or their details."""
    incidents = [event for event in events if not event.is_good_care]
    if not incidents:
        return []
    index = current_index()
    votes = votes_on_each(user, incidents)
    precedent_ids = []
    for event in incidents:
        found = _find(user, event, options, index, votes[event.pk])
        precedent_ids += [index.event_id(match.case) for match in found.precedents]
    visible = visible_to(user).in_bulk(precedent_ids)
    return [visible[event_id] for event_id in precedent_ids if event_id in visible]


def _closest_serious(search: Search, index: Index, allowed: Mask, shown: Sequence[Match]) -> list[Match]:
    """The best close match with severe harm or a death, unless one as good is shown already.

    If none is close, it is the best that is somewhat alike both in what went wrong and in its narrative.
    """
    is_serious = index.with_harm(URGENT_HARMS)
    scores_shown = [match.score for match in shown if match.close and is_serious[match.case]]
    best = search.top(_LOOKED_THROUGH, allowed & is_serious)
    close = [match for match in best if match.close]
    if close or scores_shown:
        return [match for match in close[:1] if match.score > max(scores_shown, default=0)]
    somewhat_alike = [match for match in best if _is_somewhat_alike(match, index)]
    rows_shown = {match.case for match in shown}
    return [match for match in somewhat_alike[:1] if match.case not in rows_shown]


def _is_somewhat_alike(match: Match, index: Index) -> bool:
    subject_axes = index.catalogue.axes_of_kind(AxisKind.SUBJECT)
    subject_score = max((match.axes.get(axis.name, 0) for axis in subject_axes), default=0)
    return (
        subject_score >= _LEAST_SUBJECT_SCORE_IF_SERIOUS
        and match.axes.get(NARRATIVE, 0) >= _LEAST_NARRATIVE_SCORE_IF_SERIOUS
    )


def _closest_earlier(
    search: Search, index: Index, allowed: Mask, event: Event, shown: Sequence[Match]
) -> list[Match]:
    """Later events can fill an old event's list, which would then not say whether it had happened before."""
    if event.day is None:
        return []
    is_earlier = index.before(event.day)
    if any(match.close and is_earlier[match.case] for match in shown):
        return []
    return _close_matches(search, allowed & is_earlier)[:_EARLIER_CASES_ADDED]


def _close_matches(search: Search, allowed: Mask) -> list[Match]:
    return [match for match in search.top(_LOOKED_THROUGH, allowed) if match.close]


def _timing_of(other: Event, *, beside: Event) -> Timing | None:
    if other.day is None or beside.day is None:
        return None
    if other.day == beside.day:
        return Timing.SAME_DAY
    return Timing.BEFORE if other.day < beside.day else Timing.SINCE


def _take_out(event_ids: Collection[int], allowed: Mask, index: Index, search: Search) -> list[Match]:
    """Strike these events from `allowed`, and return the matches of those that were in it, the best first."""
    if not event_ids:
        return []
    rows = index.rows_of(event_ids)
    matches = search.matches(rows[allowed[rows]])
    allowed[rows] = False
    return sorted(matches, key=lambda match: match.score, reverse=True)


def _draw_from_further_down(matches: Sequence[Match], event: Event, index: Index) -> list[Match]:
    """Each pair of events always draws the same lot, so the same few stay while others are voted on."""

    def lot(match: Match) -> float:
        return Random(f"{event.pk} {index.event_id(match.case)}").random()

    return sorted(matches, key=lot)[:_SHOWN_FROM_FURTHER_DOWN]


def ballot_for(event: Event, matching_event: Event) -> str:
    """A ballot with the scores as they stand now, for a vote that no list preceded."""
    query = case_of_event(event)
    index = current_index()
    options = Options()
    [match] = start_search(index.cases, query, options).matches(index.rows_of([matching_event.pk]))
    return Ballot(options.measure, match.axes).sign(event, matching_event)


def _as_cases(
    visible: QuerySet[Event], index: Index, query: Case, matches: Sequence[Match]
) -> list[SimilarCase]:
    """The events come through `visible_to`, so a fault in the index could hide one but never show one."""
    if not matches:
        return []
    events = visible.select_related("reading").in_bulk([index.event_id(match.case) for match in matches])
    explainer = Explainer(index.catalogue, index.cases, query)
    cases = []
    for match in matches:
        event = events.get(index.event_id(match.case))
        if event:
            reasons = explainer.reasons(match, stored_case(event, index.catalogue), event.narrative)
            cases.append(SimilarCase(event, match, reasons))
    return cases
