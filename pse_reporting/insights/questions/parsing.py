"""Linking a question's words to terms, a unit and dates."""

import re
from dataclasses import dataclass
from datetime import date

from narrative.gazetteer import Gazetteer
from narrative.words import hashes
from ontology import AxisKind
from patterns.questions import Asks, read_question
from pse_reporting.accounts.models import Unit, today
from pse_reporting.events.models import Harm, Kind
from pse_reporting.matching.text.loaded_models import term_names
from pse_reporting.matching.text.suggestions import WORTH_OFFERING, suggest
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_SAY_NOTHING = set(
    hashes(
        "what why how many do does did can should about us error event report incident problem "
        "ward unit patient happen usually often most there any so far against been last common commonest"
    )
)
# "Medical wards" are those of an area, though "medical" alone would be a poor name for it.
_AREAS = Gazetteer(
    (f"{word} {place}", area)
    for word, area in {
        "medical": "Medicine",
        "surgical": "Surgery",
        "children's": "Paediatrics",
        "psychiatric": "Mental health",
        "elderly": "Care of older people",
    }.items()
    for place in ("wards", "units", "areas", "patients")
)


_FACTS = Gazetteer(
    [
        *((words, ("harm", Harm.DEATH)) for words in ("deaths", "died", "fatal")),
        *((f"{harm} harm", ("harm", harm)) for harm in (Harm.MILD, Harm.MODERATE, Harm.SEVERE)),
        *((words, ("harm", Harm.NONE)) for words in ("no harm", "without harm")),
        *(
            (words, ("least_harm", Harm.MODERATE))
            for words in ("serious", "serious harm", "moderate harm or worse")
        ),
        ("with harm", ("least_harm", Harm.MILD)),
        *((words, ("kind", Kind.NEAR_MISS)) for words in ("near miss", "good catch")),
        ("unsafe condition", ("kind", Kind.UNSAFE_CONDITION)),
    ]
)
_NEGATED = re.compile(r"\b(?:not|except|excluding|other than|apart from|without(?! harm))\b.*", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    asks: Asks
    terms: list[Term]
    unit: Unit | None
    since: date | None
    until: date | None
    unused: list[str]
    harm: str = ""
    least_harm: str = ""
    kind: str = ""


def link_question(text: str) -> Reading | None:
    if not (question := read_question(text, today())):
        return None
    known, terms = catalogue(), list[Term]()
    for span in question.read:
        text = _blanked(text, span)
    # A filter cannot say "not", and reading the rest would answer the opposite question.
    refused, text = [each.strip(" ?") for each in _NEGATED.findall(text)], _NEGATED.sub("", text)
    units = list(Unit.objects.all())
    names = [
        *((re.sub(r"(?i) (ward|unit)$", "", unit.name), unit) for unit in units),
        *((unit.name, unit) for unit in units),
    ]
    unit, facts = None, dict[str, str]()
    for span, named in list(Gazetteer(names).find(text)):
        refused += [named.name] if unit else []
        unit, text = unit or named, _blanked(text, span)
    for span, (name, value) in list(_FACTS.find(text)):
        facts[name], text = value, _blanked(text, span)
    places = {term.label: term for term in known.terms.values() if term.axis.kind == AxisKind.UNIT}
    for span, area in list(_AREAS.find(text)):
        if area in places:
            terms, text = [*terms, places[area]], _blanked(text, span)
    for span, term in list(term_names().find(text)):
        if not _SAY_NOTHING.issuperset(hashes(text[slice(*span)])):
            terms, text = [*terms, term], _blanked(text, span)
    unused = [word for word in re.findall(r"[\w'-]+", text) if not _SAY_NOTHING.issuperset(hashes(word))]
    if unused and not any(term.axis.kind == AxisKind.SUBJECT for term in terms):
        axes = [axis.name for axis in known.axes_of_kind(AxisKind.SUBJECT)]
        terms += [
            offer.term
            for offer in suggest(" ".join(unused), top=1, axes=axes)
            if offer.confidence >= WORTH_OFFERING
        ][:1]
    return Reading(
        question.asks,
        list(dict.fromkeys(terms)),
        unit,
        question.since,
        question.until,
        [*unused, *refused],
        **facts,
    )


def _blanked(text: str, span: tuple[int, int]) -> str:
    """With a break, so that no name is read across the gap."""
    return text[: span[0]] + "\n" * (span[1] - span[0]) + text[span[1] :]
