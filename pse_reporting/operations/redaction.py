"""Taking a name, or a wrong patient, out of an event and of all that was written about it."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_plus

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import QuerySet

from ontology.tables import TableError
from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.audit.models import Detail
from pse_reporting.events.lessons import LESSONS
from pse_reporting.events.models import (
    Answer,
    Attachment,
    Event,
    Lesson,
    LessonVersion,
    Message,
    Note,
    Report,
    Reporter,
)
from pse_reporting.events.visibility import require_oversight, scope_of
from pse_reporting.exchange.models import Upload
from pse_reporting.exchange.uploads import open_sheet
from pse_reporting.jobs import counters
from pse_reporting.limits import NAME_LENGTH, PHRASES_A_REDACTION
from pse_reporting.matching.models import TextVector
from pse_reporting.operations.erasing import details_about, forget
from pse_reporting.reviews.models import Action, Deadline, Review, SavedFilter, TimelineEntry

MARK = "[removed]"
_APOSTROPHE = "['\u2019]"


@transaction.atomic
def redact(
    *,
    officer: User,
    event: Event,
    phrases: Collection[str],
    reason: str,
    attachments: Collection[Attachment] = (),
) -> None:
    require_oversight(officer, event)
    editing.claim(event, None)
    if not reason.strip():
        raise ValidationError({"reason": "Say why."})
    if len(phrases) > PHRASES_A_REDACTION or not all(
        2 <= len(phrase.strip()) <= NAME_LENGTH for phrase in phrases
    ):
        raise ValidationError(
            {"phrases": f"Give up to {PHRASES_A_REDACTION}, each of 2 to {NAME_LENGTH} characters."}
        )
    first, scope = event.duplicate_of or event, scope_of(officer)
    events = [each for each in (first, *first.duplicates.all()) if scope.oversees(each)]
    if any(each.legal_hold for each in events):
        raise ValidationError("It is on legal hold. Lift that first.")
    removed = Attachment.objects.filter(
        report__event__in=events, pk__in=[each.pk for each in attachments]
    ).delete()[0]
    if not (phrases or removed):
        raise ValidationError({"phrases": "Give the words to remove, or tick a file."})
    for phrase in sorted(phrases, key=len, reverse=True):
        pattern = _pattern(phrase)
        if not (changed := _strike(pattern, _written_about(events))) and not any(
            pattern.search(p) for p in phrases if p != phrase
        ):
            raise ValidationError({"phrases": f"“{phrase}” is not in this event. Nothing was removed."})
        if changed & {Lesson, LessonVersion}:
            TextVector.objects.all().delete()  # they are known only by a hash of their text
            counters.advance(LESSONS)
        _strike(
            pattern,
            [Detail.objects.filter(entry__verb=audit.SEARCHED, text__icontains=max(phrase.split(), key=len))],
        )
        _drop_copies(pattern)
        reason = pattern.sub(MARK, reason)
    audit.record(
        officer, "event.redacted", event, detail=f"Removed words or files for good. Reason: {reason}"
    )
    forget(events)


def _pattern(phrase: str) -> re.Pattern[str]:
    """Whole words in any case and spacing, so that "Ann" leaves "cannula" alone."""
    words = (re.sub(_APOSTROPHE, _APOSTROPHE, re.escape(word)) for word in phrase.split())
    return re.compile(r"(?<![^\W_])" + r"\s*".join(words) + r"(?![^\W_])", re.IGNORECASE)


def _written_about(events: list[Event]) -> Iterator[QuerySet[Any]]:
    reviews, lessons = Review.objects.filter(events__in=events), Lesson.objects.filter(events__in=events)
    actions = Action.objects.filter(review__in=reviews)
    yield from (Event.objects.filter(pk__in=[event.pk for event in events]), reviews, lessons, actions)
    yield from (kind.objects.filter(event__in=events) for kind in (Report, Note, Deadline))
    yield from (kind.objects.filter(report__event__in=events) for kind in (Answer, Message))
    yield Reporter.objects.filter(report__event__in=events, user=None)
    yield TimelineEntry.objects.filter(review__in=reviews)
    yield LessonVersion.objects.filter(lesson__in=lessons)
    yield details_about([*events, *reviews, *actions])


def _strike(pattern: re.Pattern[str], querysets: Iterable[QuerySet[Any]]) -> set[type]:
    """In every field of free text. Returns the kinds of row that had it."""

    def struck(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: struck(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(struck, value))
        return pattern.sub(MARK, value) if isinstance(value, str) else value

    changed = set()
    for rows in querysets:
        kinds = (models.TextField, models.CharField, models.JSONField)
        fields = [
            f
            for f in rows.model._meta.fields
            if isinstance(f, kinds) and not (f.choices or f.unique or f.name in ("harm_scale", "verdict"))
        ]
        for row in rows.model.objects.filter(
            pk__in=list(rows.values_list("pk", flat=True))
        ).select_for_update():
            new = {
                f.name: value[: f.max_length] if f.max_length else value
                for f in fields
                if (value := struck(getattr(row, f.name))) != getattr(row, f.name)
            }
            if new:
                if hasattr(row, "version"):  # an open form must not bring the words back
                    new["version"] = row.version + 1
                rows.model.objects.filter(pk=row.pk).update(**new)
                changed.add(rows.model)
    return changed


def _drop_copies(pattern: re.Pattern[str]) -> None:
    """Saved searches, and files that wait to be imported."""
    for saved in SavedFilter.objects.all():
        if pattern.search(f"{saved.name} {unquote_plus(saved.query)}"):
            saved.delete()
    for upload in Upload.objects.exclude(data=b"").exclude(state__in=Upload.OWED).iterator(1):
        with suppress(TableError):
            if any(pattern.search(" ".join(row.cells.values())) for row in open_sheet(upload.data).rows([])):
                upload.delete()
