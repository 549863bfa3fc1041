"""Which events are meant. Every list, chart, answer, briefing and export takes its events from one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, ClassVar, Self
from urllib.parse import urlencode

from django.db import models
from django.db.models import Case, F, Min, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThanOrEqual, LessThanOrEqual

from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events import selection_words as words_for
from pse_reporting.events.filtering import saying
from pse_reporting.events.harm import at_least
from pse_reporting.events.listing import is_tagged, newest_first, tagged_under
from pse_reporting.events.models import SERIOUS_HARMS, Event, Kind
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.questions.searching import answered
from pse_reporting.events.visibility import visible_to
from pse_reporting.taxonomy.models import Question, Term

# Besides these, each of `terms` and each narrowing is a condition of its own.
_FIELDS_OF_EACH_CONDITION = (
    ("words",),
    ("any_terms",),
    ("not_terms",),
    ("units",),
    ("not_units",),
    ("placed_by",),
    ("harms",),
    ("least_harm",),
    ("not_harms",),
    ("kinds",),
    ("not_kinds",),
    ("statuses",),
    ("question", "answer"),
    ("untagged",),
    ("since", "until"),
)


class DatedBy(models.TextChoices):
    """An event that lacks one of its two days counts on the other."""

    HAPPENED = "happened", "When it happened"
    REPORTED = "reported", "When it was reported"

    @property
    def day(self) -> F | Coalesce:
        """An event's day, to filter, order or group by."""
        return self.day_through(F)

    def day_through(self, reference: type[F]) -> F | Coalesce:
        """A subquery reaches the day through `OuterRef`."""
        if self == DatedBy.REPORTED:
            return Coalesce(reference("filed_on"), reference("occurred_on"))
        return reference("day")

    def first_day(self, events: QuerySet[Event]) -> date | None:
        if self == DatedBy.HAPPENED:  # In order, the index of days gives it at once.
            as_indexed = events.filter(day__isnull=False).order_by(F("day").asc(nulls_first=True))
            return as_indexed.values_list("day", flat=True).first()
        first: date | None = events.aggregate(first=Min(self.day))["first"]
        return first

    def newest_first(self, events: QuerySet[Event]) -> QuerySet[Event]:
        """Of one day's reports, those of serious harm lead, so that a busy day does not bury them."""
        if self == DatedBy.HAPPENED:
            return newest_first(events)
        serious_first = Case(When(harm__in=SERIOUS_HARMS, then=0), default=1)
        return events.order_by(self.day.desc(nulls_last=True), serious_first, "-pk")


class Narrowing(ABC):
    """A condition that a higher app adds to a selection, such as being in a cluster. Make it immutable."""

    reaches_uncounted: ClassVar[bool] = False

    @property
    def tests_only_codes(self) -> bool:
        """For one whose parameter can test a report's words too, so that its name does not tell."""
        return False

    @abstractmethod
    def condition(self) -> Q: ...

    @abstractmethod
    def phrase(self) -> str:
        """Words that can follow "Events"."""

    @abstractmethod
    def parameter(self) -> tuple[str, str]:
        """Its name and value in an address."""


@dataclass(frozen=True, kw_only=True)
class Selection:
    """An event must meet every field that is set. A term stands for itself and all under it.

    An event needs each of `terms`, any one value of the other plural fields, and none of a `not_` field's.
    Change one with `dataclasses.replace`. `SelectionFilter` reads one from an address.
    """

    terms: tuple[Term, ...] = ()
    any_terms: tuple[Term, ...] = ()
    not_terms: tuple[Term, ...] = ()
    units: tuple[Unit, ...] = ()
    not_units: tuple[Unit, ...] = ()
    placed_by: PlacedBy = PlacedBy.FOUND
    harms: tuple[str, ...] = ()
    not_harms: tuple[str, ...] = ()
    least_harm: str = ""
    kinds: tuple[str, ...] = ()
    not_kinds: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    dated_by: DatedBy = DatedBy.HAPPENED
    since: date | None = None
    until: date | None = None
    words: str = ""
    question: Question | None = None
    answer: str = ""
    untagged: bool = False
    uncounted: bool = False  # Only the reports that are linked to another event, or set aside.
    narrowings: tuple[Narrowing, ...] = ()

    def events_for(self, reader: Visitor) -> QuerySet[Event]:
        """Those of all that the reader may see."""
        return self.apply(self.archive_for(reader), reader)

    def archive_for(self, reader: Visitor) -> QuerySet[Event]:
        """All that it chooses from. Good care is among them only when it is asked for by its kind."""
        return visible_to(reader, uncounted=self.reaches_uncounted, good_care=Kind.GOOD_CARE in self.kinds)

    def apply(self, events: QuerySet[Event], reader: Visitor) -> QuerySet[Event]:
        """Those of `events`. Words are also looked for in the linked reports that the reader sees."""
        return events.filter(*self._conditions(reader))

    def condition(self, reader: Visitor) -> Q:
        """For counting several selections in one query. It does not say what the reader may see."""
        return Q(*self._conditions(reader))

    @property
    def reaches_uncounted(self) -> bool:
        return self.uncounted or any(narrowing.reaches_uncounted for narrowing in self.narrowings)

    @property
    def is_everything(self) -> bool:
        return self == Selection(dated_by=self.dated_by)

    @property
    def wanted_terms(self) -> tuple[Term, ...]:
        return self.terms + self.any_terms

    def between(self, since: date | None, until: date | None) -> Self:
        return replace(self, since=since, until=until)

    def narrowed(self, narrowing: Narrowing) -> Self:
        return replace(self, narrowings=(*self.narrowings, narrowing))

    def units_among(self, units: QuerySet[Unit]) -> QuerySet[Unit]:
        """Those whose events it admits, and so whose bed-days divide a rate."""
        if self.units:
            units = units.filter(pk__in=[unit.pk for unit in self.units])
        return units.exclude(pk__in=[unit.pk for unit in self.not_units])

    def sentence(self) -> str:
        """As in "Events about “Patient falls”, found in Alder ward, that happened in March 2026."."""
        noun = "Linked and set-aside reports" if self.uncounted else "Events"
        conditions = self._in_words()
        return f"{noun} {conditions}." if conditions else f"All {noun.lower()}."

    def parts(self) -> Iterator[tuple[str, Self]]:
        """The words for each of its conditions, with the selection that is left without that one."""
        for term in self.terms:
            others = tuple(other for other in self.terms if other != term)
            yield Selection(terms=(term,))._in_words(), replace(self, terms=others)
        nothing = Selection()
        for fields in _FIELDS_OF_EACH_CONDITION:
            chosen = {name: getattr(self, name) for name in fields}
            unset = {name: getattr(nothing, name) for name in fields}
            if chosen != unset:
                yield self._with_only(chosen)._in_words(), replace(self, **unset)
        if self.uncounted:
            yield "that are linked or set aside", replace(self, uncounted=False)
        for narrowing in self.narrowings:
            rest = tuple(other for other in self.narrowings if other is not narrowing)
            yield narrowing.phrase(), replace(self, narrowings=rest)

    def parameters(self) -> list[tuple[str, str]]:
        """What `SelectionFilter` reads back as this selection."""
        values_by_name: dict[str, list[object]] = {
            "q": [self.words],
            "terms": [term.pk for term in self.terms],
            "any_terms": [term.pk for term in self.any_terms],
            "not_terms": [term.pk for term in self.not_terms],
            "unit": [unit.pk for unit in self.units],
            "not_unit": [unit.pk for unit in self.not_units],
            "placed_by": [] if self.placed_by == PlacedBy.FOUND else [self.placed_by],
            "harm": [*self.harms],
            "not_harm": [*self.not_harms],
            "least_harm": [self.least_harm],
            "kind": [*self.kinds],
            "not_kind": [*self.not_kinds],
            "status": [*self.statuses],
            "dated_by": [] if self.dated_by == DatedBy.HAPPENED else [self.dated_by],
            "since": [self.since],
            "until": [self.until],
            "question": [self.question.pk] if self.question else [],
            "answer": [self.answer],
            "untagged": ["true"] if self.untagged else [],
            "uncounted": ["1"] if self.uncounted else [],
        }
        parameters = []
        for name, values in values_by_name.items():
            parameters += [(name, str(value)) for value in values if value]
        return parameters + [narrowing.parameter() for narrowing in self.narrowings]

    def query_string(self) -> str:
        return urlencode(self.parameters())

    def _conditions(self, reader: Visitor) -> Iterator[Q]:
        for term in self.terms:
            yield tagged_under([term])
        if self.any_terms:
            yield tagged_under(self.any_terms)
        if self.not_terms:
            yield ~tagged_under(self.not_terms)

        yield self.placed_by.ours
        if self.units:
            yield self.placed_by.on(self.units)
        if self.not_units:
            yield ~self.placed_by.on(self.not_units)

        yield _one_of("harm", _stored_harms(self.harms), _stored_harms(self.not_harms))
        yield _one_of("kind", self.kinds, self.not_kinds)
        yield _one_of("status", self.statuses, ())
        if self.least_harm:
            yield Q(harm__in=at_least(self.least_harm))

        if self.since:
            yield Q(GreaterThanOrEqual(self.dated_by.day, self.since))
        if self.until:
            yield Q(LessThanOrEqual(self.dated_by.day, self.until))

        if self.words:
            yield saying(self.words, reader)
        if self.question or self.answer:
            yield answered(self.question, self.answer)
        if self.untagged:
            yield Q(~is_tagged())
        if self.uncounted:
            yield ~Q(duplicate_of=None, set_aside="")
        for narrowing in self.narrowings:
            yield narrowing.condition()

    def _with_only(self, fields: dict[str, Any]) -> "Selection":
        """It keeps what says how those fields are read."""
        alone = Selection(dated_by=self.dated_by, **fields)
        return replace(alone, placed_by=self.placed_by) if alone.units or alone.not_units else alone

    def _in_words(self) -> str:
        return ", ".join(phrase for phrase in self._phrases() if phrase)

    def _phrases(self) -> Iterator[str]:
        yield from words_for.terms(self.terms, self.any_terms, self.not_terms)
        yield from words_for.units(self.units, self.not_units, self.placed_by)
        yield from words_for.harms(self.harms, self.not_harms, self.least_harm)
        yield from words_for.kinds(self.kinds, self.not_kinds)
        yield words_for.statuses(self.statuses)
        yield f"matching “{self.words}”" if self.words else ""
        yield words_for.answer(self.question, self.answer)
        yield "that nobody has tagged" if self.untagged else ""
        for narrowing in self.narrowings:
            yield narrowing.phrase()
        if self.since or self.until:
            verb = "that were reported" if self.dated_by == DatedBy.REPORTED else "that happened"
            yield f"{verb} {words_for.days(self.since, self.until)}"


def _one_of(field: str, wanted: tuple[object, ...], unwanted: tuple[object, ...]) -> Q:
    """An event with no value in the field has none of the unwanted ones."""
    condition = Q()
    if wanted:
        condition &= Q(**{f"{field}__in": wanted})
    if unwanted:
        condition &= ~Q(**{f"{field}__in": unwanted})
    return condition


def _stored_harms(harms: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("" if harm == words_for.UNGRADED else harm for harm in harms)
