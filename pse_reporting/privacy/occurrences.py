"""Where a name occurs: in all that was written about an event, outside any event, and in other events."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Field, Model, QuerySet
from django.utils.crypto import salted_hmac

from ontology.tables import TableError, TableFile
from ontology.tables.workbooks import every_row
from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.audit.models import Detail
from pse_reporting.events.holds import is_held
from pse_reporting.events.id_sets import among, ids_of
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.exchange.imports.uploads import open_sheet
from pse_reporting.exchange.models import Upload
from pse_reporting.limits import OTHER_EVENTS_A_REDACTION
from pse_reporting.matching.libraries.keeping import libraries
from pse_reporting.matching.models import Library, OutsideCase
from pse_reporting.privacy import belonging
from pse_reporting.privacy.belonging import WRITTEN
from pse_reporting.privacy.names import Match, Names
from pse_reporting.privacy.texts import Text, binary_fields, readable_fields, texts_in, texts_of

_CHARACTERS_AROUND = 50
_KEY_LENGTH = 16


@dataclass(frozen=True)
class Occurrence:
    """One match in one text, which an officer can tick."""

    text: Text
    match: Match

    @property
    def words(self) -> str:
        return self.text.words[self.match.start : self.match.end]

    @property
    def before(self) -> str:
        start = max(self.match.start - _CHARACTERS_AROUND, 0)
        return ("…" if start else "") + self.text.words[start : self.match.start]

    @property
    def after(self) -> str:
        end = self.match.end + _CHARACTERS_AROUND
        return self.text.words[self.match.end : end] + ("…" if end < len(self.text.words) else "")

    @cached_property
    def key(self) -> str:
        """It stands for the whole text too, so that a tick never lands on other words after an edit."""
        text = self.text
        return _key(text.field, text.row.pk, text.position, self.match.start, self.match.end, text.words)


@dataclass(frozen=True)
class Place:
    """One row about the event, such as a report or a note, and the occurrences in it."""

    row: Model
    events: list[Event]
    occurrences: list[Occurrence]

    @property
    def kind(self) -> str:
        return "history entry" if isinstance(self.row, Detail) else str(self.row._meta.verbose_name)

    @cached_property
    def is_held(self) -> bool:
        """A review or a lesson can also be about another event, which is on legal hold."""
        return any(map(is_held, self.events))

    def is_open_to(self, scope: Scope) -> bool:
        """A lesson is open to the officer of any of its events, and the rest only to the officer of all."""
        overseen = [scope.oversees(event) for event in self.events]
        return any(overseen) if belonging.is_published(type(self.row)) else all(overseen)

    def as_seen_by(self, scope: Scope) -> "SeenPlace":
        overseen = [event for event in self.events if scope.oversees(event)]
        return SeenPlace(self.kind, overseen, self.is_held, self.occurrences)


@dataclass(frozen=True)
class SeenPlace:
    """What an officer is told of a place. A lesson can also cover events that they must not learn of."""

    kind: str
    events: list[Event]
    is_held: bool
    occurrences: list[Occurrence]


@dataclass(frozen=True)
class Strays:
    """The occurrences of one word in one kind of row that belongs to no event, such as logged searches.

    They are other people's, so an officer is told only how many there are.
    """

    model: type[Model]
    sought: str
    occurrences: list[Occurrence]

    @property
    def kind(self) -> str:
        return "logged search or change" if self.model is Detail else str(self.model._meta.verbose_name)

    @property
    def is_likely(self) -> bool:
        return any(occurrence.match.is_distinctive for occurrence in self.occurrences)

    @property
    def key(self) -> str:
        return _key(self.model._meta.label, self.sought)


@dataclass(frozen=True)
class OtherEvent:
    """Another event that has the name, with one occurrence to show."""

    event: Event
    example: Occurrence


def occurrences_in(row: Model, names: Names, *contents: declare.Content) -> list[Occurrence]:
    occurrences = []
    for text in texts_of(row, *contents):
        occurrences += [Occurrence(text, match) for match in names.find(text.words)]
    return occurrences


def places_about(events: Collection[Event], names: Names, *, lock: bool = False) -> list[Place]:
    written = list(belonging.rows_about(events, *WRITTEN))
    histories = [belonging.history_of(rows) for rows in written]
    places = []
    for rows in [*written, *histories]:
        for row in _rows_with(rows, names.is_in, lock=lock):
            places.append(Place(row, belonging.events_behind(row), occurrences_in(row, names, *WRITTEN)))
    return places


def strays(names: Names, *, lock: bool = False) -> list[Strays]:
    found: dict[tuple[type[Model], str], list[Occurrence]] = defaultdict(list)
    for rows in belonging.rows_of_no_event(*WRITTEN):
        for row in _rows_with(rows, names.is_in, lock=lock):
            for occurrence in occurrences_in(row, names, *WRITTEN):
                found[rows.model, occurrence.match.sought].append(occurrence)
    return [Strays(model, sought, occurrences) for (model, sought), occurrences in found.items()]


def other_events(officer: User, besides: Collection[Event], names: Names) -> list[OtherEvent]:
    """The first few of the officer's events that are likely to have the name.

    Those with all of it come first, so that a common first name cannot crowd them out.
    """
    scope = scope_of(officer)
    with_whole: dict[Event, OtherEvent] = {}
    with_part: dict[Event, OtherEvent] = {}

    def is_wanted(words: str) -> bool:
        has_enough_parts = len(with_part) >= OTHER_EVENTS_A_REDACTION
        return names.is_whole_in(words) if has_enough_parts else names.is_likely_in(words)

    for row in _rows_of_every_event(overseen_by(officer, uncounted=True), is_wanted):
        occurrences = occurrences_in(row, names, *WRITTEN)
        likely = [occurrence for occurrence in occurrences if occurrence.match.is_likely]
        whole = [occurrence for occurrence in likely if occurrence.match.is_whole]
        found = with_whole if whole else with_part
        if not likely or len(found) >= OTHER_EVENTS_A_REDACTION:
            continue
        place = Place(row, belonging.events_behind(row), whole or likely)
        if place.is_open_to(scope) and set(place.events).isdisjoint(besides):
            for event in filter(scope.oversees, place.events):
                found.setdefault(event, OtherEvent(event, place.occurrences[0]))
        if len(with_whole) >= OTHER_EVENTS_A_REDACTION:
            break
    only_part = [other for event, other in with_part.items() if event not in with_whole]
    return [*with_whole.values(), *only_part][:OTHER_EVENTS_A_REDACTION]


def importers_with(names: Names) -> list[User]:
    """Those whose file has the name and is not imported yet. Only they can correct or discard it."""
    importers: list[User] = []
    waiting = Upload.objects.exclude(data=b"").select_related("user")
    for upload in waiting.iterator(chunk_size=1):  # a file can be large
        if upload.user not in importers and _file_has(upload, names):
            importers.append(upload.user)
    return importers


def libraries_with(names: Names) -> list[Library]:
    """A library is changed only by loading it again, so the officer is just told of these."""
    having_it = []
    for library in libraries():
        rows = library.cases.shown().values_list(*OutsideCase.TEXT_FIELDS)
        if any(names.is_whole_in("\n".join(texts)) for texts in rows.iterator()):
            having_it.append(library)
    return having_it


def _file_has(upload: Upload, names: Names) -> bool:
    """Only a distinctive match counts, since an ordinary word is in almost any file."""
    with suppress(TableError):
        for cells in _rows_in(upload.file()):
            for cell in cells:
                if any(match.is_distinctive for match in names.find(cell)):
                    return True
    return False


def _rows_in(file: TableFile) -> Iterator[Iterable[str]]:
    """A workbook is stored whole, with the sheets that an import leaves out."""
    if file.is_workbook:
        return every_row(file)
    return (row.cells.values() for row in open_sheet(file).rows([]))


def _rows_of_every_event(events: QuerySet[Event], is_wanted: Callable[[str], bool]) -> Iterator[Model]:
    event_ids = ids_of(events)
    for model in belonging.models_holding(*WRITTEN):
        path = declare.event_path(model)
        for lookup in path.lookups if path else ():
            rows = belonging.private_rows(model).filter(among(event_ids, lookup))
            yield from _rows_with(rows, is_wanted, lock=False)


def _rows_with(rows: QuerySet[Any], is_wanted: Callable[[str], bool], *, lock: bool) -> Iterator[Model]:
    """Those with a text that is wanted. Neither database can match every spelling of a name."""
    fields = readable_fields(rows.model, *WRITTEN)
    file_fields = binary_fields(rows.model, *WRITTEN)
    whole_rows = rows.model._base_manager.defer(*(field.name for field in file_fields))
    if lock:
        whole_rows = whole_rows.select_for_update()
    for pk, *values in rows.values_list("pk", *(field.name for field in fields)).iterator():
        if any(values) and _any_text(fields, values, is_wanted):
            yield from whole_rows.filter(pk=pk)


def _any_text(fields: list["Field[Any, Any]"], values: list[Any], is_wanted: Callable[[str], bool]) -> bool:
    for field, value in zip(fields, values, strict=True):
        if value and any(map(is_wanted, texts_in(field, value))):
            return True
    return False


def _key(*parts: object) -> str:
    return salted_hmac("occurrence", "\0".join(map(str, parts)), algorithm="sha256").hexdigest()[:_KEY_LENGTH]
