"""Writing lessons, and publishing them once a person has approved whatever could identify someone."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, Q
from django.forms.models import model_to_dict

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import EditConflictError
from pse_reporting.declare import Content, fields_holding
from pse_reporting.events.lessons import LESSONS, check_lesson, editable_lessons
from pse_reporting.events.models import Event, Lesson
from pse_reporting.events.reporters.conversation import reports_with_a_reporter
from pse_reporting.events.tagging import check_term_count
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.jobs import counters
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.privacy.identifier_check import require_approval
from pse_reporting.taxonomy.models import Term

PUBLISHED_FIELDS = [field.name for field in fields_holding(Lesson, Content.PUBLISHED)]


def save_lesson(
    *,
    officer: User,
    lesson: Lesson,
    terms: Collection[Term],
    events: Collection[Event],
    publish: bool,
    approved: Collection[str] = (),
) -> None:
    """Save over `lesson.version`. Events of other officers' sites stay with the lesson.

    `approved` has the flagged words that the officer has found to identify no one.
    """
    require(officer, Permission.REVIEW)
    _require_sight(officer, lesson, events)
    check_term_count(terms)
    check_lesson(lesson)
    if publish:
        if not terms:
            raise ValidationError("Choose at least one term, so that the lesson reaches those who need it.")
        require_approval(lesson, approved)  # before the transaction, since the first check is slow
    _store(officer, lesson, terms, events, publish)


def _require_sight(officer: User, lesson: Lesson, events: Collection[Event]) -> None:
    scope = scope_of(officer)
    if not all(scope.oversees(event) for event in events):
        raise PermissionDenied
    if lesson.pk and not editable_lessons(officer).filter(pk=lesson.pk).exists():
        raise PermissionDenied


@transaction.atomic
def _store(
    officer: User, lesson: Lesson, terms: Collection[Term], events: Collection[Event], publish: bool
) -> None:
    unchanged = Lesson.objects.filter(pk=lesson.pk, version=lesson.version)
    if lesson.pk and not unchanged.update(version=F("version") + 1):
        raise EditConflictError
    lesson.version += 1
    if not publish:
        lesson.published_on = None
    elif lesson.published_on is None:
        lesson.published_on = today()
    lesson.save()
    lesson.terms.set(terms)
    other_officers_events = lesson.events.exclude(pk__in=overseen_by(officer))
    lesson.events.set([*events, *other_officers_events])
    text = model_to_dict(lesson, PUBLISHED_FIELDS)
    lesson.versions.create(author=officer, published=publish, **text)
    counters.advance(LESSONS)
    audit.record(officer, "lesson.published" if publish else "lesson.drafted", lesson)
    if publish:
        _tell_reporters(lesson)


def _tell_reporters(lesson: Lesson) -> None:
    """Each is told once, however often it is saved. An anonymous reporter finds it on their receipt."""
    counted_ids = {event.duplicate_of_id or event.pk for event in lesson.events.all()}
    events = Event.objects.filter(Q(pk__in=counted_ids) | Q(duplicate_of__in=counted_ids))
    for report in reports_with_a_reporter(events):
        if hasattr(report, "reporter"):
            notify(
                [report.reporter.user],
                f"lesson {lesson.pk} report {report.pk}",
                "A lesson has been written from a report of yours.",
                Link(Page.OWN_REPORT, report.pk),
            )
