"""Parsing a question into what it asks, and the terms, unit, dates and harm of the events that it means."""

import re
from dataclasses import dataclass
from datetime import date

from narrative.gazetteer import Gazetteer
from narrative.words import hashes
from ontology import AxisKind
from patterns.questions import Asks, parse_intent
from pse_reporting.accounts.models import Unit, today
from pse_reporting.events.models import Harm, Kind
from pse_reporting.matching.text.loaded_models import term_names
from pse_reporting.matching.text.suggestions import WORTH_OFFERING, suggest
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_FILLER_HASHES = set(
    hashes(
        "what why how many do does did can should about us error event report incident problem "
        "ward unit patient happen usually often most there any so far against been last common commonest"
    )
)
_WORD = re.compile(r"[\w'-]+")
_NEGATED_CLAUSE = re.compile(
    r"\b(?:not|except|excluding|other than|apart from|without(?! harm))\b.*", re.IGNORECASE
)
_WARD_OR_UNIT_AT_THE_END = re.compile(r" (ward|unit)$", re.IGNORECASE)

# "Medical wards" are those of a care area, though "medical" alone would be a poor name for it.
_AREA_BY_ADJECTIVE = {
    "medical": "Medicine",
    "surgical": "Surgery",
    "children's": "Paediatrics",
    "psychiatric": "Mental health",
    "elderly": "Care of older people",
}
_AREAS = Gazetteer(
    (f"{adjective} {noun}", area)
    for adjective, area in _AREA_BY_ADJECTIVE.items()
    for noun in ("wards", "units", "areas", "patients")
)

# Each phrase gives the name of one of the event filter's fields, and its value.
_HARMS_AND_KINDS: Gazetteer[tuple[str, str]] = Gazetteer(
    [
        ("deaths", ("harm", Harm.DEATH)),
        ("died", ("harm", Harm.DEATH)),
        ("fatal", ("harm", Harm.DEATH)),
        ("mild harm", ("harm", Harm.MILD)),
        ("moderate harm", ("harm", Harm.MODERATE)),
        ("severe harm", ("harm", Harm.SEVERE)),
        ("no harm", ("harm", Harm.NONE)),
        ("without harm", ("harm", Harm.NONE)),
        ("serious", ("least_harm", Harm.MODERATE)),
        ("serious harm", ("least_harm", Harm.MODERATE)),
        ("moderate harm or worse", ("least_harm", Harm.MODERATE)),
        ("with harm", ("least_harm", Harm.MILD)),
        ("near miss", ("kind", Kind.NEAR_MISS)),
        ("good catch", ("kind", Kind.NEAR_MISS)),
        ("unsafe condition", ("kind", Kind.UNSAFE_CONDITION)),
    ]
)


@dataclass(frozen=True)
class ParsedQuestion:
    asks: Asks
    terms: list[Term]
    unit: Unit | None
    since: date | None
    until: date | None
    harm: str
    least_harm: str
    kind: str
    unused: list[str]  # These words were not understood, or could not be made a filter.


class _Remainder:
    """What is left of a question. Each step takes out the words that it understands."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take_out(self, span: tuple[int, int]) -> None:
        """Line breaks fill the gap, so that no name is found across it and no other span moves."""
        start, end = span
        self.text = self.text[:start] + "\n" * (end - start) + self.text[end:]


def parse_question(text: str) -> ParsedQuestion | None:
    """Returns None for a text that asks nothing."""
    intent = parse_intent(text, today())
    if intent is None:
        return None
    remainder = _Remainder(text)
    for span in intent.spans:
        remainder.take_out(span)

    negated_clauses = _take_negated_clauses(remainder)
    units = _take_units(remainder)
    harm_and_kind = _take_harm_and_kind(remainder)
    terms = _take_areas(remainder)
    terms += _take_terms(remainder)

    unknown_words = [word for word in _WORD.findall(remainder.text) if not _is_filler(word)]
    says_what_went_wrong = any(term.axis.kind == AxisKind.SUBJECT for term in terms)
    if unknown_words and not says_what_went_wrong:
        terms += _suggested_subject(unknown_words)

    # A filter takes only one unit.
    further_units = [unit.name for unit in units[1:]]
    return ParsedQuestion(
        asks=intent.asks,
        terms=list(dict.fromkeys(terms)),
        unit=units[0] if units else None,
        since=intent.since,
        until=intent.until,
        harm=harm_and_kind.get("harm", ""),
        least_harm=harm_and_kind.get("least_harm", ""),
        kind=harm_and_kind.get("kind", ""),
        unused=[*unknown_words, *negated_clauses, *further_units],
    )


def _take_negated_clauses(remainder: _Remainder) -> list[str]:
    """A filter cannot say "not", and using the words after it would answer the opposite question."""
    clauses = [clause.strip(" ?") for clause in _NEGATED_CLAUSE.findall(remainder.text)]
    remainder.text = _NEGATED_CLAUSE.sub("", remainder.text)
    return clauses


def _take_units(remainder: _Remainder) -> list[Unit]:
    """A unit may be named without its last word, as Birch is for Birch ward."""
    all_units = list(Unit.objects.all())
    short_names = [(_WARD_OR_UNIT_AT_THE_END.sub("", unit.name), unit) for unit in all_units]
    full_names = [(unit.name, unit) for unit in all_units]
    units = []
    for span, unit in Gazetteer([*short_names, *full_names]).find(remainder.text):
        units.append(unit)
        remainder.take_out(span)
    return units


def _take_harm_and_kind(remainder: _Remainder) -> dict[str, str]:
    filter_values = {}
    for span, (field_name, value) in _HARMS_AND_KINDS.find(remainder.text):
        filter_values[field_name] = value
        remainder.take_out(span)
    return filter_values


def _take_areas(remainder: _Remainder) -> list[Term]:
    all_terms = catalogue().terms.values()
    term_by_label = {term.label: term for term in all_terms if term.axis.kind == AxisKind.UNIT}
    terms = []
    for span, label in _AREAS.find(remainder.text):
        if label in term_by_label:
            terms.append(term_by_label[label])
            remainder.take_out(span)
    return terms


def _take_terms(remainder: _Remainder) -> list[Term]:
    terms = []
    for span, term in term_names().find(remainder.text):
        start, end = span
        if not _is_filler(remainder.text[start:end]):
            terms.append(term)
            remainder.take_out(span)
    return terms


def _suggested_subject(words: list[str]) -> list[Term]:
    """The one term for what went wrong that the words suggest, if any is likely enough."""
    axes = [axis.name for axis in catalogue().axes_of_kind(AxisKind.SUBJECT)]
    for suggestion in suggest(" ".join(words), top=1, axes=axes):
        if suggestion.confidence >= WORTH_OFFERING:
            return [suggestion.term]
    return []


def _is_filler(words: str) -> bool:
    """Whether these are words that any question might have."""
    return _FILLER_HASHES.issuperset(hashes(words))
