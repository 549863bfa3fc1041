"""Giving people notices, marking them as read and pruning old ones."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.notices.links import Link
from pse_reporting.notices.models import Notice, PrunedNotice

DAYS_KEPT = 180
_PRUNED_AT_ONCE = 500


def notify(
    users: Iterable[User | None],
    key: str,
    text: str,
    link: Link,
    *,
    urgent: bool = False,
    mailed_text: str = "",
) -> None:
    """The same `key` tells each person once. The text is a fixed sentence, with nothing of a report."""
    path = link.path()
    notices = [
        Notice(user=user, key=key, text=text, mailed_text=mailed_text, path=path, urgent=urgent)
        for user in users
        if user
    ]
    give_notices(notices)
    if urgent:
        transaction.on_commit(wake_worker)


def give_notices(unsaved: Iterable[Notice]) -> None:
    """Those who cannot sign in, or have had a notice with the same key, are left out."""
    day = today()
    notices = [notice for notice in unsaved if notice.user.is_active]
    for notice in notices:
        notice.day = day
        notice.mail_owed = bool(settings.SMTP_URL and notice.user.email)
    pruned = PrunedNotice.objects.in_bulk([PrunedNotice.digest_of(notice) for notice in notices])
    untold = [notice for notice in notices if PrunedNotice.digest_of(notice) not in pruned]
    Notice.objects.bulk_create(untold, ignore_conflicts=True)


def mark_read(*, user: User, up_to: int) -> None:
    _mark_as_seen(user.notices.filter(pk__lte=up_to, read=False))


def open_notice(*, notice: Notice) -> None:
    """The page that it leads to also answers the earlier notices that lead there."""
    _mark_as_seen(notice.user.notices.filter(pk__lte=notice.pk, path=notice.path, read=False))


def _mark_as_seen(seen: QuerySet[Notice]) -> None:
    """What has been read needs no place in the digest."""
    seen.filter(urgent=False).update(mail_owed=False)
    seen.update(read=True)


def prune_notices() -> None:
    """Mail that is owed stays, and so does an alert that has not been read."""
    old = Notice.objects.filter(day__lt=today() - timedelta(days=DAYS_KEPT), mail_owed=False)
    old = old.exclude(urgent=True, read=False)
    while old.exists():
        notices = list(old[:_PRUNED_AT_ONCE])
        remembered = [PrunedNotice(PrunedNotice.digest_of(notice)) for notice in notices]
        with transaction.atomic():
            PrunedNotice.objects.bulk_create(remembered, ignore_conflicts=True)
            Notice.objects.filter(pk__in=[notice.pk for notice in notices]).delete()
