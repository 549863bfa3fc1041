"""Suggested terms, and turning a text or an event into a case that can be matched.

What the suggester has learned from reports is open only to those who may read them all. For anyone else it
reads only words that come from no report, so typing a name can tell them nothing.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from narrative import Passage, Suggester, Suggestion
from ontology import AxisKind
from pse_reporting.events.models import Event
from pse_reporting.matching.text.cases import (
    case_of_event,
)
from pse_reporting.matching.text.loaded_models import reader, suggester
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

WORTH_OFFERING = 0.25
PROBABLE = 0.6
MOST_OFFERS = 5


@dataclass(frozen=True)
class Offer:
    term: Term
    confidence: float
    words: list[str]  # those that prompted it


def suggest(text: str, *, guarded: bool, top: int = 3, axes: Collection[str] | None = None) -> list[Offer]:
    """The likeliest terms of each axis."""
    model = suggester()
    if model is None:
        return []
    passage = reader().read(text, model.guard if guarded else None)
    return _offers(model, passage, model.suggest(passage, top, axes))


def worth_offering(offers: Iterable[Offer], chosen: Collection[Term]) -> list[Offer]:
    """A few that are likely enough, and that say more than those chosen or offered beside them."""
    terms = catalogue()
    likely = sorted(
        (o for o in offers if o.confidence >= _bar_for(o.term)), key=lambda offer: -offer.confidence
    )
    implied = {above for term in chosen for above in terms.ancestors(term)}
    implied |= {
        above for offer in likely if offer.confidence >= PROBABLE for above in terms.ancestors(offer.term)[1:]
    }
    return [offer for offer in likely if offer.term not in implied][:MOST_OFFERS]


def _bar_for(term: Term) -> float:
    """A review's terms are judgements, which a text only hints at."""
    return WORTH_OFFERING if AxisKind(term.axis.kind).asked_of_reporter else PROBABLE


def offers_for(event: Event) -> list[Offer]:
    """For the event's untagged axes."""
    model, case = suggester(), case_of_event(event)
    found = [
        Suggestion(axis, code, confidence)
        for axis, own in case.suggested.items()
        for code, confidence in own.items()
        if axis not in case.tags and confidence >= WORTH_OFFERING
    ]
    return (
        worth_offering(_offers(model, reader().split(event.narrative), found), []) if model and found else []
    )


def _offers(model: Suggester, passage: Passage, found: Iterable[Suggestion]) -> list[Offer]:
    terms = catalogue()
    offers = (Offer(terms.term(s.axis, s.code), s.confidence, model.prompts(passage, s)) for s in found)
    return [offer for offer in offers if not offer.term.retired]
