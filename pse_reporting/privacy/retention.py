"""Which events are older than the hospital keeps, and deleting them with all that belongs to them."""

from collections.abc import Collection
from datetime import date
from typing import Protocol

import numpy as np
import scipy
from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Greatest, TruncDate

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit import log as audit
from pse_reporting.events.holds import everything_is_held
from pse_reporting.events.id_sets import Ids, among, ids_of
from pse_reporting.events.models import SERIOUS_HARMS, Event, Lesson, Status
from pse_reporting.events.public_reports import answers_owed
from pse_reporting.events.visibility import visible_to
from pse_reporting.privacy import belonging
from pse_reporting.privacy.erasing import forget
from pse_reporting.reviews.corrective_actions.owed import TO_DO
from pse_reporting.reviews.corrective_actions.sight import STANDS_ALONE
from pse_reporting.reviews.duties.owed import owing_a_duty
from pse_reporting.reviews.models import Action, Review
from pse_reporting.reviews.notifying import withdraw_notices, withdraw_notices_before_deleting

_EVENTS_A_SLICE = 200


class Rules(Protocol):
    """How long closed events are kept. No years means for ever."""

    @property
    def years(self) -> int | None: ...

    @property
    def serious_years(self) -> int | None: ...


def expired(rules: Rules) -> QuerySet[Event]:
    return Event.objects.filter(is_expired(rules))


def is_expired(rules: Rules) -> Q:
    return among(_expired_ids(rules, _groups()))


def _expired_ids(rules: Rules, groups: dict[int, set[int]]) -> Ids:
    """Events that are linked, or share a review, go together, when the last of them is due."""
    due_ids = ids_of(_due_by_themselves(rules))
    due = set(due_ids.tolist())
    waiting_ids = [pk for pk, group in groups.items() if not group <= due]
    return np.setdiff1d(due_ids, waiting_ids)


def delete_some_expired(rules: Rules) -> bool:
    """One slice. False when nothing is due any more."""
    groups = _groups()
    ids = _expired_ids(rules, groups)[:_EVENTS_A_SLICE].tolist()
    if not ids:
        return False
    whole_groups = set(ids)
    for pk in ids:
        whole_groups.update(groups.get(pk, ()))
    with transaction.atomic():
        events = list(Event.objects.filter(pk__in=whole_groups).order_by("pk").select_for_update())
        # One of them may have been held, reopened or linked a moment ago.
        still_due = _due_by_themselves(rules).filter(pk__in=whole_groups).count() == len(events)
        if still_due and not _are_tied_to_others(whole_groups):
            _delete(events)
    return True


def delete_old_searches(rules: Rules) -> None:
    if rules.years and not everything_is_held():
        belonging.logged_searches().filter(entry__at__date__lt=_years_ago(rules.years)).delete()


@transaction.atomic
def delete_old_lone_actions(rules: Rules) -> None:
    """A finished action that follows no event is kept as long as an ordinary event is."""
    if not rules.years or everything_is_held():
        return
    finished = Action.objects.filter(STANDS_ALONE).exclude(TO_DO)
    ended = Coalesce("checked_on", "accepted_on", "done_on", Greatest("due_on", "decided_on"))
    old = finished.alias(ended=ended).filter(ended__lt=_years_ago(rules.years))
    belonging.history_of(old).delete()
    for action in old:
        audit.record(None, "action.expired", action)
        withdraw_notices(action, but_for=())
        action.delete()


def _due_by_themselves(rules: Rules) -> QuerySet[Event]:
    ended = Coalesce("closed_on", "filed_on", "occurred_on", TruncDate("batch__created_at"))
    done_with = Q(status=Status.CLOSED) | Q(duplicate_of__isnull=False) | ~Q(set_aside="")
    unfinished_corrective_actions = Action.objects.filter(done_on=None, dropped=False)
    live_reviews = Review.objects.filter(Q(signed_off_on=None) | Q(actions__in=unfinished_corrective_actions))
    return (
        visible_to(OPERATOR, uncounted=True)
        .alias(ended=ended)
        .filter(_old_enough(rules), done_with, legal_hold="")
        .exclude(pk__in=Review.events.through.objects.filter(review__in=live_reviews).values("event"))
        .exclude(pk__in=unfinished_corrective_actions.exclude(event=None).values("event"))
        .exclude(owing_a_duty(OPERATOR))
        .exclude(pk__in=answers_owed(OPERATOR).values("report__event"))
    )


def _old_enough(rules: Rules) -> Q:
    old = Q(pk__in=[])  # no event, until a rule adds some
    if everything_is_held():
        return old
    serious = Q(harm__in=SERIOUS_HARMS) | Q(was_graded_serious=True)
    if rules.years:
        old |= ~serious & Q(ended__lt=_years_ago(rules.years))
    if rules.serious_years:
        old |= serious & Q(ended__lt=_years_ago(rules.serious_years))
    return old


def _years_ago(years: int) -> date:
    return today() - relativedelta(years=years)


def _groups() -> dict[int, set[int]]:
    """For each event that is linked or reviewed, all that must go with it."""
    pairs = list(Event.objects.exclude(duplicate_of=None).values_list("duplicate_of", "pk"))
    first_of_review: dict[int, int] = {}
    for review, event in Review.events.through.objects.values_list("review", "event"):
        first = first_of_review.setdefault(review, event)
        pairs.append((first, event))

    groups = scipy.cluster.hierarchy.DisjointSet()
    for first, second in pairs:
        groups.add(first)
        groups.add(second)
        groups.merge(first, second)

    group_by_event = {}
    for group in groups.subsets():
        for pk in group:
            group_by_event[pk] = group
    return group_by_event


def _are_tied_to_others(ids: Collection[int]) -> bool:
    others = Event.objects.exclude(pk__in=ids)
    return (
        others.filter(duplicate_of__in=ids).exists()
        or others.filter(duplicates__in=ids).exists()
        or others.filter(reviews__events__in=ids).exists()
    )


def _delete(events: list[Event]) -> None:
    """All that belongs to them goes too, except what was written to be published."""
    owned = [
        rows
        for rows in belonging.rows_of(events, *belonging.PRIVATE)
        if not belonging.is_published(rows.model)
    ]
    for rows in owned:
        belonging.history_of(rows).delete()
    for event in events:
        audit.record(None, "event.expired", event, [event.reference])
    withdraw_notices_before_deleting(events)
    forget(events)
    # A lesson with no versions came with an import, and nobody has worked on it or published it.
    Lesson.objects.filter(events__in=events, versions=None).delete()
    Event.objects.filter(duplicate_of__in=events).update(duplicate_of=None)
    for rows in reversed(owned):  # the highest app's first, since its rows point at the others
        rows.delete()
