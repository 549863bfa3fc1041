"""An event's subject: a short line that names it in lists, notices and page titles."""

import re
from collections.abc import Iterable
from functools import lru_cache

from django.db.models import Case, Func, OuterRef, Subquery, Value, When, prefetch_related_objects
from django.db.models.functions import Coalesce, Concat, Left, Lower, NullIf

from narrative.entities import EntityFinder
from narrative.identifiers import find_identifiers, replaced
from ontology import AxisKind
from pse_reporting.events.models import SUBJECT_LENGTH, Annotation, Event, Report
from pse_reporting.matching.text.identifiers import untaught_finder
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.dictionary import dictionary

_CHARACTERS_READ = 2 * SUBJECT_LENGTH  # Enough to tell whether the last word that fits is part of a name.
_SHORTEST_OPENING = 24
_OPENINGS_REMEMBERED = 2_000
_END_OF_SENTENCE = re.compile(r"(?<=[^\W\d_]{3})[.!?;](?= |$)|(?<=[\d%)\]])[.!?;](?= |$)")
_END_OF_CLAUSE = re.compile(r",(?= )| (?=(?:and|but|when|while|because|after|which) )")


class Subjects:
    """Make one for a whole page, since it looks up the taxonomy and the dictionary."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        """Giving it the page's events saves two queries for each."""
        self._terms = catalogue()
        self._finder = untaught_finder(dictionary())
        prefetch_related_objects(list(events), "reports", "annotations")

    def of(self, event: Event) -> str:
        """Only someone who may read the event may read this."""
        return event.own_subject or self.made_for(event)

    def made_for(self, event: Event) -> str:
        """What went wrong, and then the report's opening words."""
        term = self._what_went_wrong(event)
        room = max(SUBJECT_LENGTH - len(term) - len(": "), _SHORTEST_OPENING)
        start = " ".join(event.narrative.split(maxsplit=_CHARACTERS_READ))[:_CHARACTERS_READ]
        opening = _opening_of(_without_identifiers(start, self._finder), room)
        return ": ".join(filter(None, [term, opening])) or event.reference

    def _what_went_wrong(self, event: Event) -> str:
        """A suggestion is not a fact, so only a tag will do."""
        for term_id in sorted(event.term_ids()):
            term = self._terms.current(term_id)
            if term.axis.kind == AxisKind.SUBJECT:
                return term.label
        return ""


def subject_order() -> list[Func]:
    """Sorts a query of events by their subjects. A name that a subject leaves out still sorts as itself."""
    terms = catalogue()
    tags = Annotation.objects.filter(
        event=OuterRef("pk"), removed_at=None, term__axis__in=terms.axes_of_kind(AxisKind.SUBJECT)
    )
    merged = [term for term in terms.terms.values() if term.replaced_by]
    label = Case(
        *(When(term=term.pk, then=Value(terms.current(term.pk).label)) for term in merged),
        default="term__label",
    )
    term_first = Subquery(tags.order_by("term").values_list(Concat(label, Value(": ")))[:1])
    reports = Report.objects.filter(event=OuterRef("pk"))
    opening = Subquery(reports.values_list(Left("narrative", SUBJECT_LENGTH))[:1])
    return [Lower(Coalesce(NullIf("own_subject", Value("")), Concat(term_first, opening)))]


@lru_cache(maxsize=_OPENINGS_REMEMBERED)
def _without_identifiers(text: str, finder: EntityFinder) -> str:
    """A page's title stays in the history of a browser that others may share."""
    return replaced(text, find_identifiers(text, finder.is_clinical))


def _opening_of(text: str, room: int) -> str:
    """The first sentence if it fits, or else its longest run of whole clauses, or else of whole words."""
    sentence_end = _END_OF_SENTENCE.search(text, _SHORTEST_OPENING)
    sentence = text[: sentence_end.start()] if sentence_end else text.rstrip(".")
    if len(sentence) <= room:
        return sentence
    clause_ends = [end.start() for end in _END_OF_CLAUSE.finditer(sentence, _SHORTEST_OPENING)]
    fitting_ends = [end for end in clause_ends if end <= room]
    if fitting_ends:
        return sentence[: fitting_ends[-1]].rstrip(",")
    return sentence[: room - 1].rsplit(" ", maxsplit=1)[0].rstrip(",") + "…"
