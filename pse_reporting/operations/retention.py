"""Deleting closed events that are older than the hospital keeps."""

from datetime import timedelta

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, TruncDate
from django.urls import reverse
from scipy.cluster.hierarchy import DisjointSet

from pse_reporting.accounts.models import Role, User, today
from pse_reporting.accounts.permissions import OPERATOR, Actor, Permission, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.audit.models import Detail
from pse_reporting.events.models import SERIOUS_HARMS, Event, Lesson, Status
from pse_reporting.events.visibility import require_oversight, visible_to
from pse_reporting.jobs.leases import work_through
from pse_reporting.notices.actions import notify
from pse_reporting.operations.erasing import details_about, forget
from pse_reporting.operations.models import Retention
from pse_reporting.reviews.models import Action, Review

DAYS_OF_GRACE = 7
_SLICE = 200


@transaction.atomic
def save_retention(*, administrator: Actor, rules: Retention) -> None:
    """Nothing is deleted for a week, in which the officers can object or place holds."""
    require(administrator, Permission.ADMINISTER)
    rules.starts_on = today() + timedelta(days=DAYS_OF_GRACE)
    rules.full_clean()
    rules.save()
    audit.record(administrator, "retention.saved", rules, detail=_in_words(rules))
    if (rules.years or rules.serious_years) and not rules.hold_everything:
        text = f"From {rules.starts_on:%d %b %Y}, old events will be deleted unless on legal hold."
        officers = User.objects.with_role(Role.OFFICER)
        notify(officers, f"retention {rules.starts_on}", text, f"{reverse('events')}?expiring=1", urgent=True)


def _in_words(rules: Retention) -> str:
    serious, others = (f"{years} years" if years else "ever" for years in (rules.serious_years, rules.years))
    return (
        "Hold everything."
        if rules.hold_everything
        else f"Keep serious events for {serious}, and others for {others}."
    )


@transaction.atomic
def hold_event(*, officer: User, event: Event, reason: str) -> None:
    require_oversight(officer, event)
    editing.claim(event, None)
    Event.objects.filter(pk=event.pk).update(legal_hold=reason)
    # The reason stays out of the history, which managers read.
    audit.record(
        officer,
        "event.held" if reason else "event.released",
        event,
        detail="Put on legal hold." if reason else "Lifted the legal hold.",
    )


def expired(rules: Retention) -> QuerySet[Event]:
    """Events that are linked, or share a review, go together, when the last of them is due."""
    serious, old = Q(harm__in=SERIOUS_HARMS) | Q(was_graded_serious=True), Q(pk__in=[])
    for years, which in ((rules.years, ~serious), (rules.serious_years, serious)):
        if years and not rules.hold_everything:
            old |= which & Q(ended__lt=today() - relativedelta(years=years))
    done_with = Q(status=Status.CLOSED) | Q(duplicate_of__isnull=False) | ~Q(set_aside="")
    ended = Coalesce("closed_on", "filed_on", "occurred_on", TruncDate("batch__created_at"))
    due = visible_to(OPERATOR, uncounted=True).alias(ended=ended).filter(old, done_with, legal_hold="")
    unfinished = Action.objects.filter(done_on=None, dropped=False).values("review")
    live_reviews = Review.objects.filter(Q(signed_off_on=None) | Q(pk__in=unfinished))
    due = due.exclude(reviews__in=live_reviews)
    ids, groups = set(due.values_list("pk", flat=True)), _groups()
    return due.exclude(pk__in=[pk for pk in ids & groups.keys() if not groups[pk] <= ids])


def _groups() -> dict[int, set[int]]:
    first_of: dict[int, int] = {}
    covered = Review.events.through.objects.values_list("review", "event")
    pairs = [(first_of.setdefault(review, event), event) for review, event in covered]
    pairs += Event.objects.exclude(duplicate_of=None).values_list("duplicate_of", "pk")
    groups = DisjointSet(pk for pair in pairs for pk in pair)
    for pair in pairs:
        groups.merge(*pair)
    return {pk: group for group in groups.subsets() for pk in group}


def apply_retention() -> None:
    work_through("retention", lambda: today().toordinal(), _delete_expired)


def _delete_expired(start: int, end: int) -> int:
    rules = Retention.current()
    if not rules.starts_on or rules.starts_on > today():
        return end
    ids = list(expired(rules).values_list("pk", flat=True)[:_SLICE])
    if not ids:
        if rules.years and not rules.hold_everything:
            searches = Detail.objects.filter(entry__verb=audit.SEARCHED)
            searches.filter(entry__at__date__lt=today() - relativedelta(years=rules.years)).delete()
        return end
    groups = _groups()
    with transaction.atomic():
        chosen = Event.objects.filter(pk__in={each for pk in ids for each in groups.get(pk, [pk])})
        events = list(chosen.select_for_update())
        if any(event.legal_hold for event in events):  # placed a moment ago
            return start
        reviews = Review.objects.filter(pk__in=Review.objects.filter(events__in=events))
        for row in [*events, *reviews, *Action.objects.filter(review__in=reviews)]:
            details_about([row]).delete()
        for event in events:
            audit.record(None, "event.expired", event, [event.reference])
        forget(events)
        reviews.delete()
        Lesson.objects.filter(events__in=events, versions=None).delete()  # drafts that came with an import
        chosen.update(duplicate_of=None)
        chosen.delete()
    return start
