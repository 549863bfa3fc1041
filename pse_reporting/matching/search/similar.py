"""The similar cases that a user sees: live, exact, and cut to the top after permissions and filters."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from ontology import Tags
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.feedback.ballots import Ballot
from pse_reporting.matching.feedback.votes import votes_on
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.search.index import Filters, Index, current_index
from pse_reporting.matching.search.reasons import Explainer, Reason
from pse_reporting.matching.text.cases import case_of_event, case_of_search, stored_case
from similarity.measures import DEFAULT_MEASURE, Measure
from similarity.ranking import Case, Match, Search
from similarity.space import Mask

# Votes on the top alone are mostly agreement and teach little, so a few of the next cases are shown too.
_SHOWN_FROM_FURTHER_DOWN = 3
_FURTHER_DOWN_REACH = 20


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


@dataclass(frozen=True)
class SimilarCases:
    """The three lists of the page. The cases that the user agreed with come first in `ranked`."""

    ranked: list[SimilarCase]
    further_down: list[SimilarCase] = field(default_factory=list)
    ruled_out: list[SimilarCase] = field(default_factory=list)

    @property
    def precedents(self) -> list[SimilarCase]:
        return [case for case in self.ranked if case.match.close or case.agrees]


def start_search(index: Index, query: Case, options: Options) -> Search:
    weights = current_weights().weights
    return index.cases.search(
        query, measure=options.measure, weights=weights, axes=options.axes, terms_only=options.terms_only
    )


def similar_to(actor: Actor, text: str, tags: Tags, options: Options) -> SimilarCases:
    """The cases that are like some words, some terms or both."""
    scope = scope_of(actor)
    query = Case(tags) if options.terms_only else case_of_search(scope, text, tags)
    index = current_index()
    search = start_search(index, query, options)
    matches = search.top(options.top, index.allowed(scope, options.filters))
    return SimilarCases(_as_cases(actor, index, query, matches))


def similar_to_event(user: User, event: Event, options: Options) -> SimilarCases:
    """The cases that are like an event, with the user's own votes pinning some and ruling others out."""
    query = case_of_event(event)
    index = current_index()
    search = start_search(index, query, options)
    votes = votes_on(user, event)

    allowed = index.allowed(scope_of(user), options.filters)
    allowed[index.rows_of([event.pk])] = False
    voted_on = _take_out(votes.keys(), allowed, index, search)
    best = search.top(options.top + _FURTHER_DOWN_REACH, allowed)
    top = best[: options.top]
    further_down = _draw_from_further_down(best[options.top :], event, index)

    cases = SimilarCases(ranked=[])
    for case in _as_cases(user, index, query, [*voted_on, *top, *further_down]):
        ballot = Ballot(options.measure, case.match.axes).sign(event, case.event)
        votable = replace(case, ballot=ballot, agrees=votes.get(case.event.pk))
        if votable.agrees is False:
            cases.ruled_out.append(votable)
        elif case.match in further_down:
            cases.further_down.append(votable)
        else:
            cases.ranked.append(votable)
    return cases


def _take_out(event_ids: Collection[int], allowed: Mask, index: Index, search: Search) -> list[Match]:
    """Strike these events from `allowed`, and return the matches of those that were in it, the best first."""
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
    [match] = start_search(index, query, options).matches(index.rows_of([matching_event.pk]))
    return Ballot(options.measure, match.axes).sign(event, matching_event)


def _as_cases(actor: Actor, index: Index, query: Case, matches: Sequence[Match]) -> list[SimilarCase]:
    # The events come through `visible_to`, so a fault in the index could hide one but never show one.
    visible = with_details(visible_to(actor)).select_related("reading")
    events = visible.in_bulk([index.event_id(match.case) for match in matches])
    explainer = Explainer(index.catalogue, index.cases, query)
    cases = []
    for match in matches:
        event = events.get(index.event_id(match.case))
        if event:
            reasons = explainer.reasons(match, stored_case(event, index.catalogue), event.narrative)
            cases.append(SimilarCase(event, match, reasons))
    return cases
