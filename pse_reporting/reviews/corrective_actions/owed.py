"""What is still owed on a corrective action: doing it, and then checking that it worked."""

from datetime import date

from django.db.models import Case, F, Q, When

# An action has no `done_on` until it is accepted, so one that is waiting for that is still to do.
TO_DO = Q(dropped=False, done_on=None)
WAITING = TO_DO & Q(said_done_on__isnull=False)
RECORDED_LATE = Q(recorded_on__gt=F("due_on"))
TO_CHECK = Q(dropped=False, done_on__isnull=False, checked_on=None, check_on__isnull=False)
# The day for its next step.
OWED_ON = Case(When(done_on=None, then="due_on"), default="check_on")


def to_do_by(day: date) -> Q:
    return TO_DO & Q(due_on__lte=day)


def to_check_by(day: date) -> Q:
    return TO_CHECK & Q(check_on__lte=day)


def overdue_to_do(day: date) -> Q:
    return TO_DO & Q(due_on__lt=day)


def overdue_to_check(day: date) -> Q:
    return TO_CHECK & Q(check_on__lt=day)
