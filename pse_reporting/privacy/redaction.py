"""Taking a name, or a wrong patient, out of an event and of all that was written about it.

An officer first looks for it, and then removes the occurrences that they tick.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Model, Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.declare import Content
from pse_reporting.events.holds import everything_is_held, is_held
from pse_reporting.events.lessons import LESSONS
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Attachment, Event
from pse_reporting.events.visibility import require_oversight, scope_of
from pse_reporting.jobs import counters
from pse_reporting.limits import NAME_LENGTH, OTHER_EVENTS_A_REDACTION, PHRASES_A_REDACTION
from pse_reporting.matching.models import Library
from pse_reporting.privacy import belonging, occurrences
from pse_reporting.privacy.erasing import forget
from pse_reporting.privacy.names import Match, Names, can_be_sought, without
from pse_reporting.privacy.occurrences import Occurrence, OtherEvent, Place, SeenPlace, Strays, occurrences_in
from pse_reporting.privacy.texts import Text, values_with
from pse_reporting.reviews.corrective_actions.sight import following
from pse_reporting.reviews.models import Action, ReviewFile


@dataclass(frozen=True)
class Whereabouts:
    """Everywhere that a name occurs, as far as the officer may know."""

    places: list[SeenPlace]
    strays: list[Strays]
    other_events: list[OtherEvent]
    importers: list[User]
    libraries: list[Library]

    @property
    def has_more_events(self) -> bool:
        return len(self.other_events) == OTHER_EVENTS_A_REDACTION


@dataclass(frozen=True)
class Removal:
    """What a redaction removed."""

    places: list[Place]  # each with only the occurrences that went
    strays: list[Strays]
    files: int


def look_for(*, officer: User, event: Event, phrases: Collection[str]) -> Whereabouts:
    """The audit log records that the officer looked, but not for what."""
    require_oversight(officer, event)
    names = _names(phrases)
    events = list(counted_together(event))
    scope = scope_of(officer)
    places = occurrences.places_about(events, names)
    audit.record(officer, "event.checked_for_a_name", event)
    return Whereabouts(
        places=[place.as_seen_by(scope) for place in places if place.is_open_to(scope)],
        strays=occurrences.strays(names),
        other_events=occurrences.other_events(officer, events, names),
        importers=occurrences.importers_with(names),
        libraries=occurrences.libraries_with(names),
    )


def why_nothing_can_go(event: Event) -> str:
    """Empty if no legal hold covers the event."""
    if everything_is_held():
        return (
            "An administrator has put everything on legal hold. Nothing can be removed until that is lifted."
        )
    if is_held(event):
        return (
            "It is on legal hold, or linked to a report that is. Nothing can be removed until that is lifted."
        )
    return ""


def removable_files(officer: User, event: Event) -> QuerySet[Attachment]:
    scope = scope_of(officer)
    overseen = [linked for linked in counted_together(event) if scope.oversees(linked)]
    return Attachment.objects.filter(report__event__in=overseen).defer("data")


def removable_review_files(officer: User, event: Event) -> QuerySet[ReviewFile]:
    """Those of its reviews and actions, unless they are about a held event or another officer's too."""
    scope = scope_of(officer)
    events = counted_together(event)
    actions = Action.objects.filter(following(events))
    files = ReviewFile.objects.filter(Q(review__events__in=events) | Q(action__in=actions)).defer("data")
    places = [Place(file, belonging.events_behind(file), []) for file in files]
    ids = [place.row.pk for place in places if place.is_open_to(scope) and not place.is_held]
    return ReviewFile.objects.filter(pk__in=ids).defer("data")


def redact(
    *,
    officer: User,
    event: Event,
    phrases: Collection[str],
    ticked: Collection[str],
    reason: str,
    attachments: Collection[Attachment] = (),
    review_files: Collection[ReviewFile] = (),
) -> Removal:
    """`ticked` has the keys of the occurrences and the strays to remove, from `look_for`."""
    require_oversight(officer, event)
    if not reason.strip():
        raise ValidationError({"reason": "Say why."})
    if not (ticked or attachments or review_files):
        raise editing.NothingChangedError("Nothing was removed. Tick the words or the files that must go.")
    names = _names(phrases)  # it may load the tagger, which nobody should wait for
    with transaction.atomic():
        events = _lock_unless_held(event)
        places, strays = _remove_words(officer, events, names, set(ticked))
        files = removable_files(officer, event).filter(pk__in=[attachment.pk for attachment in attachments])
        files_deleted, _ = files.delete()
        of_reviews = removable_review_files(officer, event).filter(pk__in=[file.pk for file in review_files])
        files_deleted += of_reviews.delete()[0]
        nameless_reason = without(reason, names.find(reason))
        detail = f"Removed words or files for good. Reason: {nameless_reason}"
        audit.record(officer, "event.redacted", event, detail=detail)
        forget(events)
    return Removal(places, strays, files=files_deleted)


def _lock_unless_held(event: Event) -> list[Event]:
    """Returns the event and those that are linked to it, as they are once nobody else can change them."""
    list(counted_together(event).select_for_update())
    event.refresh_from_db()
    refusal = why_nothing_can_go(event)
    if refusal:
        raise ValidationError(refusal)
    return list(counted_together(event))


def _names(phrases: Collection[str]) -> Names:
    if len(phrases) > PHRASES_A_REDACTION or any(len(phrase) > NAME_LENGTH for phrase in phrases):
        raise ValidationError(
            {"phrases": f"Give up to {PHRASES_A_REDACTION} lines, each of up to {NAME_LENGTH} characters."}
        )
    if not all(map(can_be_sought, phrases)):
        raise ValidationError({"phrases": "Each line needs some letters or digits."})
    return Names(phrases)


def _remove_words(
    officer: User, events: list[Event], names: Names, ticked: set[str]
) -> tuple[list[Place], list[Strays]]:
    """Returns what the officer ticked. Its copies, and what they may not see, go with it."""
    scope = scope_of(officer)
    places = [place for place in occurrences.places_about(events, names, lock=True) if not place.is_held]
    open_places = [place for place in places if place.is_open_to(scope)]
    closed_places = [place for place in places if not place.is_open_to(scope)]

    ticked_places = _ticked_in(open_places, ticked)
    ticked_strays = [strays for strays in occurrences.strays(names, lock=True) if strays.key in ticked]
    chosen = _all_occurrences(ticked_places)
    if len(chosen) + len(ticked_strays) != len(ticked):
        raise ValidationError(
            "Some of these words have been removed already, or changed since you looked. "
            "Nothing more was removed. What is there now is listed below."
        )

    unseen = [*_all_occurrences(closed_places), *_copied_occurrences(events, names)]
    _strike([*chosen, *_like(chosen, unseen), *_all_occurrences(ticked_strays)])
    _delete_derived_rows(events, names, chosen)
    return ticked_places, ticked_strays


def _all_occurrences(groups: Iterable[Place | Strays]) -> list[Occurrence]:
    return list(chain.from_iterable(group.occurrences for group in groups))


def _copied_occurrences(events: list[Event], names: Names) -> list[Occurrence]:
    copied = []
    for rows in belonging.rows_about(events, Content.COPIED):
        for row in rows.select_for_update():
            copied += occurrences_in(row, names, Content.COPIED)
    return copied


def _delete_derived_rows(events: list[Event], names: Names, chosen: list[Occurrence]) -> None:
    """Those in which the worker has kept the chosen words."""
    for rows in belonging.rows_about(events, Content.DERIVED):
        for row in rows:
            if _like(chosen, occurrences_in(row, names, Content.DERIVED)):
                row.delete()


def _ticked_in(places: Iterable[Place], ticked: set[str]) -> list[Place]:
    narrowed = []
    for place in places:
        chosen = [occurrence for occurrence in place.occurrences if occurrence.key in ticked]
        if chosen:
            narrowed.append(Place(place.row, place.events, chosen))
    return narrowed


def _like(chosen: Collection[Occurrence], unseen: Iterable[Occurrence]) -> list[Occurrence]:
    """The officer cannot tick what they are not shown, so that follows what they did tick."""
    spellings = {occurrence.words for occurrence in chosen}
    parts: set[str] = set()
    for occurrence in chosen:
        parts.update(occurrence.match.parts)

    alike = []
    for occurrence in unseen:
        is_the_same_name = occurrence.match.is_likely and occurrence.match.parts <= parts
        if is_the_same_name or occurrence.words in spellings:
            alike.append(occurrence)
    return alike


def _strike(going: Iterable[Occurrence]) -> None:
    """Put the mark in the place of each, with one update for each row."""
    by_row: dict[Model, dict[Text, list[Match]]] = defaultdict(lambda: defaultdict(list))
    for occurrence in going:
        by_row[occurrence.text.row][occurrence.text].append(occurrence.match)
    for row, by_text in by_row.items():
        new_words = {text: without(text.words, matches) for text, matches in by_text.items()}
        values = values_with(row, new_words)
        if hasattr(row, "version"):  # a form that is open somewhere must not bring the words back
            values["version"] = F("version") + 1
        type(row)._base_manager.filter(pk=row.pk).update(**values)
    if any(belonging.is_published(type(row)) for row in by_row):
        counters.advance(LESSONS)
