"""The file of lessons for another hospital. It is written only as someone has previewed it."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from narrative.sentences import sentence_spans, text_in
from ontology import starter_taxonomy
from ontology.tables import TableError, TableFile
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.id_sets import among, fetch_ids
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Lesson, Report
from pse_reporting.events.visibility import events_in, scope_of
from pse_reporting.events.words.index import events_with
from pse_reporting.exchange.shared_lessons.gathering import SharedLesson, as_document, as_shared
from pse_reporting.exchange.shared_lessons.reading import read_lessons_file
from pse_reporting.privacy.scrubbing import FROM_A_REPORT, WORDS_IN_A_QUOTATION, Quotations, Scrubber

_REPORTERS_WORDS = ("narrative", "immediate_action", "prevention", "later_actions", "lesson")
_TELLING_WORDS = 6
_SOURCES_A_SENTENCE = 20


@dataclass(frozen=True)
class LessonsFile:
    """All that would leave, and the phrases that the check flagged on the way, each with its kind."""

    source: str
    terms_of_use: str
    lessons: list[SharedLesson]
    flagged: dict[str, str]
    withheld_labels: list[str]
    # The officer oversees only some units, so actions and effects from the others are missing.
    is_partial: bool

    @cached_property
    def text(self) -> str:
        document = as_document(self.lessons, source=self.source, terms_of_use=self.terms_of_use)
        return json.dumps(document, ensure_ascii=False, indent=1) + "\n"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def quoting_reports(self) -> list[SharedLesson]:
        """These have lost words that they had copied, and may no longer read well."""
        return [lesson for lesson in self.lessons if any(FROM_A_REPORT in text for text in _texts_of(lesson))]

    @property
    def adopted(self) -> list[SharedLesson]:
        """Their sources' terms of use may not let them be passed on."""
        return [lesson for lesson in self.lessons if lesson.credit]


def own_lessons() -> QuerySet[Lesson]:
    """What is shared unless lessons are named. One that was adopted is not ours to pass on unasked."""
    return published_lessons().filter(credit="")


def preview_lessons_file(
    *,
    officer: Actor,
    lessons: QuerySet[Lesson],
    source: str,
    terms_of_use: str,
    kept: Collection[str] = (),
    missed: Iterable[str] = (),
) -> LessonsFile:
    """Of those of the lessons that are published. `kept` and `missed` are as a `Scrubber` takes them."""
    require(officer, Permission.REVIEW)
    published = list(lessons.exclude(published_on=None).order_by("pk").prefetch_related("terms"))
    if not published:
        raise ValidationError("There is no published lesson to share.")
    scrubber = Scrubber(kept=kept, missed=missed)
    as_written = as_shared(officer, published)
    withheld = _labels_to_withhold(as_written, scrubber)
    shared = [
        _scrubbed(each, scrubber, _quotations_behind(lesson, _likely_sources(officer, each)), withheld)
        for lesson, each in zip(published, as_written, strict=True)
    ]
    is_partial = not scope_of(officer).everything
    return LessonsFile(source, terms_of_use, shared, scrubber.flagged, withheld, is_partial)


def share_lessons(*, officer: Actor, file: LessonsFile, previewed: str) -> str:
    """Return the file's text. `previewed` is the digest of the file that the officer has read."""
    require(officer, Permission.REVIEW)
    if previewed != file.digest:
        raise ValidationError("This is not quite what you previewed. Read it as it is now, then download it.")
    try:
        read_lessons_file(TableFile(file.text.encode()))
    except TableError as error:
        raise ValidationError(
            f"Another hospital could not load this, so share fewer at once. {error}"
        ) from None
    audit.record(officer, "lessons.shared", Installation.current())
    return file.text


def _likely_sources(officer: Actor, lesson: SharedLesson) -> list[int]:
    """The events that have the longest words of one of its sentences. It may not be linked to them."""
    seen = events_in(scope_of(officer), uncounted=True)
    ids: list[int] = []
    for text in _texts_of(lesson):
        for span in sentence_spans(text):
            words = re.findall(r"\w+", text_in(text, span))
            if len(words) >= WORDS_IN_A_QUOTATION:
                having_them = fetch_ids(events_with(sorted(words, key=len)[-_TELLING_WORDS:]))
                if len(having_them):
                    ids += seen.filter(among(having_them)).values_list("pk", flat=True)[:_SOURCES_A_SENTENCE]
    return ids


def _quotations_behind(lesson: Lesson, other_event_ids: list[int]) -> Quotations:
    """From all of its events, and those reviewed with them, whether or not the officer may see those."""
    covered = lesson.events.values("pk")
    reviewed_with_them = Report.objects.filter(event__reviews__events__in=covered).values("pk")
    behind_it = Q(event__in=covered) | Q(event__duplicate_of__in=covered) | Q(event__in=other_event_ids)
    reports = Report.objects.filter(behind_it).values("pk").order_by().union(reviewed_with_them.order_by())
    rows = Report.objects.filter(pk__in=reports).values_list(*_REPORTERS_WORDS)
    return Quotations(text for row in rows for text in row)


def _labels_to_withhold(lessons: Iterable[SharedLesson], scrubber: Scrubber) -> list[str]:
    """A curator may have named a term after a unit. With a gap in it, a label would match nothing."""
    labels: set[str] = set()
    for lesson in lessons:
        for term in lesson.terms:
            labels.update([term.label, *term.broader])
    for axis in starter_taxonomy().values():
        labels.difference_update(term.label for term in axis.terms.values())
    return [label for label in sorted(labels) if scrubber.scrubbed(label) != label]


def _scrubbed(
    lesson: SharedLesson, scrubber: Scrubber, quotations: Quotations, withheld: list[str]
) -> SharedLesson:
    def clean(text: str) -> str:
        return scrubber.scrubbed(quotations.removed_from(text))

    return replace(
        lesson,
        title=clean(lesson.title),
        what_happened=clean(lesson.what_happened),
        what_helped=clean(lesson.what_helped),
        terms=[
            replace(term, broader=[label for label in term.broader if label not in withheld])
            for term in lesson.terms
            if term.label not in withheld
        ],
        actions=[replace(action, title=clean(action.title)) for action in lesson.actions],
    )


def _texts_of(lesson: SharedLesson) -> Sequence[str]:
    return [lesson.title, lesson.what_happened, lesson.what_helped, *(each.title for each in lesson.actions)]
