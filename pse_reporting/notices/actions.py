from collections.abc import Iterable

from django.conf import settings
from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.notices.models import Notice


def notify(users: Iterable[User | None], key: str, text: str, path: str, *, urgent: bool = False) -> None:
    day = today()
    notices = [
        Notice(
            user=user,
            key=key,
            text=text,
            path=path,
            urgent=urgent,
            day=day,
            mail_owed=bool(settings.SMTP_URL and user.email),
        )
        for user in users
        if user and user.is_active
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    if urgent:
        transaction.on_commit(wake_worker)


def mark_read(*, user: User, up_to: int) -> None:
    """What has been read needs no place in the digest."""
    seen = user.notices.filter(pk__lte=up_to, read=False)
    seen.filter(urgent=False).update(mail_owed=False)
    seen.update(read=True)
