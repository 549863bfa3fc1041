"""The similar cases that a user sees: live, exact, and cut to the top after permissions and filters."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random

from ontology import Tags
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.feedback.ballots import Shown
from pse_reporting.matching.feedback.votes import votes_on
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.search.index import Filters, Index, current_index
from pse_reporting.matching.search.reasons import Explainer, Reason
from pse_reporting.matching.text.cases import case_of_event, case_of_search, stored_case
from similarity.measures import DEFAULT_MEASURE, Measure
from similarity.ranking import Case, Match, Search

# Votes on the top alone are mostly agreement and teach little, so a few of the next cases are shown too.
FROM_FURTHER_DOWN = 3
FURTHER_DOWN_REACH = 20


@dataclass(frozen=True)
class Options:
    top: int = 10
    measure: Measure = DEFAULT_MEASURE
    axes: Collection[str] = ()
    filters: Filters = field(default_factory=Filters)
    terms_only: bool = False  # the paper's method: confirmed terms at equal weights


@dataclass(frozen=True)
class SimilarCase:
    event: Event
    match: Match
    reasons: list[Reason]
    ballot: str = ""
    agrees: bool | None = None


@dataclass(frozen=True)
class SimilarCases:
    ranked: list[SimilarCase]  # those the user agreed with come first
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
    """For words, terms or both, with no report."""
    scope = scope_of(actor)
    query = case_of_search(scope, "" if options.terms_only else text, tags)
    index = current_index()
    matches = start_search(index, query, options).top(options.top, index.allowed(scope, options.filters))
    return SimilarCases(list(_describe(actor, index, query, matches).values()))


def similar_to_event(user: User, event: Event, options: Options) -> SimilarCases:
    query, index = case_of_event(event), current_index()
    search = start_search(index, query, options)
    votes = votes_on(user, event)
    allowed = index.allowed(scope_of(user), options.filters)
    rows = index.rows_of([event.pk, *votes])
    voted = [m for m in search.matches(rows[allowed[rows]]) if index.event_id(m.case) != event.pk]
    voted.sort(key=lambda match: -match.score)
    allowed[rows] = False
    ranked = search.top(options.top + FURTHER_DOWN_REACH, allowed)
    top, below = ranked[: options.top], ranked[options.top :]
    # Drawn by the pair, so that the same few stay on the page while others are voted on.
    further = sorted(below, key=lambda m: Random(f"{event.pk} {index.event_id(m.case)}").random())[
        :FROM_FURTHER_DOWN
    ]
    described = _describe(user, index, query, [*voted, *top, *further])

    def cases(matches: Sequence[Match], verdict: bool | None) -> list[SimilarCase]:
        found = (described[match.case] for match in matches if match.case in described)
        return [
            SimilarCase(c.event, c.match, c.reasons, _ballot(event, c, options), verdict)
            for c in found
            if votes.get(c.event.pk) is verdict
        ]

    return SimilarCases(cases(voted, True) + cases(top, None), cases(further, None), cases(voted, False))


def ballot_for(event: Event, other: Event) -> str:
    """A ballot with the scores as they stand now, for a vote that no list preceded."""
    query, index, options = case_of_event(event), current_index(), Options()
    (match,) = start_search(index, query, options).matches(index.rows_of([other.pk]))
    return _ballot(event, SimilarCase(other, match, []), options)


def _ballot(event: Event, case: SimilarCase, options: Options) -> str:
    return Shown(options.measure, case.match.axes).sign(event, case.event)


def _describe(actor: Actor, index: Index, query: Case, matches: Sequence[Match]) -> dict[int, SimilarCase]:
    # Fetched through `visible_to`, so that a fault in the index could hide an event but never show one.
    visible = with_details(visible_to(actor)).select_related("reading")
    events = visible.in_bulk([index.event_id(match.case) for match in matches])
    explain = Explainer(index.catalogue, index.cases, query)
    return {
        match.case: SimilarCase(
            event, match, explain(match, stored_case(event, index.catalogue), event.narrative)
        )
        for match in matches
        if (event := events.get(index.event_id(match.case)))
    }
