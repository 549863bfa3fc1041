"""One list of what to do about some events. Each entry has a path that the reader can follow."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ontology import AxisKind
from ontology.text import squash
from patterns.recommending import choose
from pse_reporting.accounts.models import User
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event
from pse_reporting.insights.recommender.candidates import (
    Recommendation,
    _earlier_actions,
    _general_advice,
    _recorded,
)
from pse_reporting.insights.recommender.scoring import _lift
from pse_reporting.matching.text.suggestions import case_of_event
from pse_reporting.reviews.corrective_actions.effects import cases_like
from pse_reporting.reviews.models import Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

MOST_SHOWN, _MOST_OF_A_KIND, _EVENTS_COMPARED = 8, 3, 5


def terms_of(events: Collection[Event]) -> dict[int, float]:
    """Confirmed, or else suggested."""
    ids, found = catalogue().ids, dict[int, float]()
    for event in events:
        for axis, own in case_of_event(event).terms().items():
            found |= {
                ids[axis, code]: max(confidence, found.get(ids[axis, code], 0))
                for code, confidence in own.items()
            }
    return found


def recommend(
    user: User, terms: Mapping[int, float], similar: Sequence[Event], review: Review | None = None
) -> list[Recommendation]:
    """`similar` are events that the user may see. No earlier action is cut: one that failed is worth
    knowing of."""
    known = catalogue()
    terms = {pk: c for pk, c in terms.items() if known.terms[pk].axis.kind != AxisKind.REMEDY}
    subjects = [
        known.current(pk)
        for pk, c in terms.items()
        if c >= 0.5 and known.terms[pk].axis.kind == AxisKind.SUBJECT
    ]
    common = Counter(
        t for e in similar for t in set(map(known.current, e.term_ids())) if t.axis.kind == AxisKind.SUBJECT
    )
    subjects = subjects or [term for term, count in common.items() if 2 * count >= len(similar)]
    found = [
        *_earlier_actions(user, subjects, similar, review),
        *_recorded(similar),
        *_general_advice(subjects),
    ]
    planned = set(map(squash, review.actions.values_list("title", flat=True))) if review else set()
    # One entry for each thing to do: an action that was carried out says more than a copy of it.
    found.sort(key=lambda each: each.day_after is None)
    firsts = {squash(each.to_do): each for each in reversed(found)}
    found = [
        each
        for each in found
        if firsts[key := squash(each.to_do)] is each and (key not in planned or each.day_after)
    ]
    odds = _lift(terms | dict.fromkeys((term.pk for term in subjects), 1), found) + [
        each.evidence for each in found
    ]
    # Two kinds of fix, one under the other, say the same thing.
    kinds = [
        (n, known.ancestors(e.source))
        for n, e in enumerate(found)
        if e.kind == "kind of fix" and isinstance(e.source, Term)
    ]
    overlapping = [(n, m) for n, above in kinds for m, others in kinds if others[0] in above[1:]]
    ranked, seen = [found[n] for n in choose(odds, len(found), overlapping)], Counter[str]()
    shown: list[Recommendation] = []
    for each in ranked:
        seen[each.kind] += 1
        if each.kind == "action" or (len(shown) < MOST_SHOWN and seen[each.kind] <= _MOST_OF_A_KIND):
            shown.append(each)
    return shown


def recommend_for_review(user: User, review: Review) -> list[Recommendation]:
    events = list(with_details(review.events.order_by("-day")).select_related("reading")[:_EVENTS_COMPARED])
    return recommend(
        user, terms_of(events), list(dict.fromkeys([*events, *cases_like(user, events)])), review
    )
