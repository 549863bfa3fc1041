"""Taking a name, or a wrong patient, out of an event and of all that was written about it."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_plus

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import QuerySet

from narrative.sentences import is_ordinary
from ontology.tables import TableError
from ontology.text import fold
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
from pse_reporting.matching.models import Mention, TextVector
from pse_reporting.operations.erasing import details_about, forget
from pse_reporting.reviews.models import (
    Account,
    Action,
    Deadline,
    DraftStep,
    Review,
    SavedFilter,
    TimelineEntry,
)

MARK = "[removed]"
_APOSTROPHES = "'\u2019"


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
        searches = Detail.objects.filter(entry__verb=audit.SEARCHED).values_list("pk", "text").iterator()
        _strike(
            pattern, [Detail.objects.filter(pk__in=[pk for pk, text in searches if pattern.search(text)])]
        )
        for mention in Mention.objects.filter(event__in=events):
            if pattern.search(f"{mention.name} {mention.words}"):
                mention.delete()
        _drop_copies(pattern)
        reason = pattern.sub(MARK, reason)
    audit.record(
        officer, "event.redacted", event, detail=f"Removed words or files for good. Reason: {reason}"
    )
    forget(events)


def _pattern(phrase: str) -> re.Pattern[str]:
    """Whole words in any case or accents, so "Ann" leaves "cannula". A surname by itself goes too."""
    words = phrase.split()
    parts = [word for word in words if len(word) > 2 and word[0].isalpha() and not is_ordinary(word)]
    spelt = [r"\s*".join(map(_any_accents, each)) for each in (words, *([part] for part in parts))]
    edge = r"\d" if phrase.replace(" ", "").isdigit() else r"[^\W_]"  # as in MRN4471
    return re.compile(rf"(?<!{edge})(?:{'|'.join(spelt)})(?!{edge})", re.IGNORECASE)


def _any_accents(word: str) -> str:
    def alike(letter: str) -> str:
        accented = "".join(each for each in map(chr, range(0xC0, 0x250)) if fold(each) == fold(letter))
        return _APOSTROPHES if letter in _APOSTROPHES else re.escape(letter + fold(letter)[:1] + accented)

    return "".join(f"[{alike(letter)}]" for letter in word)


def _written_about(events: list[Event]) -> Iterator[QuerySet[Any]]:
    reviews, lessons = Review.objects.filter(events__in=events), Lesson.objects.filter(events__in=events)
    actions = Action.objects.filter(review__in=reviews)
    yield from (Event.objects.filter(pk__in=[event.pk for event in events]), reviews, lessons, actions)
    yield from (kind.objects.filter(event__in=events) for kind in (Report, Note, Deadline))
    yield from (kind.objects.filter(report__event__in=events) for kind in (Answer, Message))
    yield Reporter.objects.filter(report__event__in=events, user=None)
    yield Account.objects.filter(review__in=reviews)
    yield DraftStep.objects.filter(account__review__in=reviews)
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
