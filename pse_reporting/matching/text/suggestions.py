"""The terms that are suggested to people, for a text or for an event."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from narrative import Passage, Suggester, Suggestion
from narrative.suggester.prompts import Prompts
from ontology import AxisKind
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.name_guard import may_use_every_word, public_passage
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

WORTH_OFFERING = 0.25
_PROBABLE = 0.6
_MOST_OFFERS = 5


@dataclass(frozen=True)
class Offer:
    """A suggested term, with the words of the text that prompted it."""

    term: Term
    confidence: float
    words: list[str]


def suggest(text: str, *, top: int = 3, axes: Collection[str] | None = None) -> list[Offer]:
    """The likeliest terms of each axis. It is safe for anyone's text, since it uses only public words."""
    suggester = loaded_models.suggester()
    if suggester is None:
        return []
    whole = loaded_models.reader().read(text)
    public = public_passage(whole, suggester)
    return _as_offers(suggester, public, suggester.suggest(public, top, axes))


def suggest_to(scope: Scope, text: str, *, top: int = 3, axes: Collection[str] | None = None) -> list[Offer]:
    """The same for a known person, from every word of the text if they may use them all."""
    suggester = loaded_models.suggester()
    if suggester and may_use_every_word(scope):
        whole = loaded_models.reader().read(text)
        return _as_offers(suggester, whole, suggester.suggest(whole, top, axes))
    return suggest(text, top=top, axes=axes)


def confidences_for(
    scope: Scope, passages: Iterable[Passage], axes: Collection[str]
) -> list[dict[Term, float]]:
    """For each passage, the terms that `suggest_to` would offer, without the words that prompt them."""
    suggester = loaded_models.suggester()
    if suggester is None:
        return []
    terms = catalogue()
    found = []
    for whole in passages:
        passage = whole if may_use_every_word(scope) else public_passage(whole, suggester)
        suggestions = suggester.suggest(passage, axes=axes)
        confidences = {terms.term(each.axis, each.code): each.confidence for each in suggestions}
        found.append({term: confidence for term, confidence in confidences.items() if not term.retired})
    return found


def offers_for(event: Event) -> list[Offer]:
    """The terms that are worth offering on the event's untagged axes."""
    suggester = loaded_models.suggester()
    suggestions = _suggestions_on_untagged_axes(event)
    if suggester is None or not suggestions:
        return []
    passage = loaded_models.reader().read(event.narrative)
    return worth_offering(_as_offers(suggester, passage, suggestions), chosen=[])


def worth_offering(offers: Iterable[Offer], chosen: Collection[Term]) -> list[Offer]:
    """A few that are likely enough, and that say more than the terms chosen or offered beside them."""
    likely = [offer for offer in offers if offer.confidence >= _least_confidence_for(offer.term)]
    likely.sort(key=lambda offer: offer.confidence, reverse=True)
    implied = _implied_terms(chosen, likely)
    informative = [offer for offer in likely if offer.term not in implied]
    return informative[:_MOST_OFFERS]


def _least_confidence_for(term: Term) -> float:
    """A review's terms are judgements, which a text only hints at, so they need more confidence."""
    if AxisKind(term.axis.kind).asked_of_reporter:
        return WORTH_OFFERING
    return _PROBABLE


def _implied_terms(chosen: Collection[Term], offers: Iterable[Offer]) -> set[Term]:
    """The chosen terms, and all that stands above them or above a probable offer."""
    terms = catalogue()
    implied: set[Term] = set()
    for term in chosen:
        implied.update(terms.ancestors(term))
    for offer in offers:
        if offer.confidence >= _PROBABLE:
            _itself, *above = terms.ancestors(offer.term)
            implied.update(above)
    return implied


def _suggestions_on_untagged_axes(event: Event) -> list[Suggestion]:
    case = case_of_event(event)
    suggestions = []
    for axis, confidences in case.suggested.items():
        if axis in case.tags:
            continue
        for code, confidence in confidences.items():
            if confidence >= WORTH_OFFERING:
                suggestions.append(Suggestion(axis, code, confidence))
    return suggestions


def _as_offers(suggester: Suggester, passage: Passage, suggestions: Iterable[Suggestion]) -> list[Offer]:
    terms = catalogue()
    prompts = Prompts(suggester, passage)
    offers = []
    for suggestion in suggestions:
        term = terms.term(suggestion.axis, suggestion.code)
        if not term.retired:
            offers.append(Offer(term, suggestion.confidence, prompts.of(suggestion)))
    return offers
