"""Sending the mail that is owed. A notice stays owed until its mail has been accepted."""

import logging
from collections import defaultdict
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import Q
from django.utils import timezone

from pse_reporting.accounts.models import Installation, User
from pse_reporting.jobs.leases import lease
from pse_reporting.notices.models import Mailbox, Notice

DIGEST_HOUR = 7
_LINKS_A_TEXT = 5
_LONGEST_WAIT_MINUTES = 60
logger = logging.getLogger(__name__)


def send_owed_mail() -> None:
    if not settings.SMTP_URL:
        return
    installation = Installation.current()
    now = timezone.localtime(timezone=installation.zone)
    owed = Notice.objects.filter(mail_owed=True).exclude(user__mailbox__retry_at__gt=now)
    digest_due = Q(day__lt=now.date()) & ~Q(user__mailbox__digest_on=now.date())
    owed = owed.filter(Q(urgent=True) | digest_due if now.hour >= DIGEST_HOUR else Q(urgent=True))
    if not owed.exists():
        return
    with lease("mail") as held:
        batches = defaultdict(list)
        for notice in owed.select_related("user").order_by("-urgent", "pk") if held else ():
            batches[notice.user, notice.urgent].append(notice)
        for (user, urgent), notices in batches.items():
            mailbox, _ = Mailbox.objects.get_or_create(user=user)
            try:
                _send(installation, user, notices)
            except (OSError, ValueError) as error:
                logger.warning(
                    "Mail to user %s failed and will be tried again: %s", user.pk, type(error).__name__
                )
                mailbox.retry_at = now + timedelta(
                    minutes=min(2 ** min(mailbox.failures, 10), _LONGEST_WAIT_MINUTES)
                )
                mailbox.failures += 1
                mailbox.save()
                return  # the server is probably down, and each try can take its whole time-out
            Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(mail_owed=False)
            mailbox.failures, mailbox.retry_at = 0, None
            mailbox.digest_on = mailbox.digest_on if urgent else now.date()
            mailbox.save()


def _send(installation: Installation, user: User, notices: list[Notice]) -> None:
    if not (user.is_active and user.email):
        return
    address, paths = installation.address or "http://127.0.0.1:8000", defaultdict(list)
    for notice in notices:
        paths[notice.text].append(address + notice.path)
    parts = [
        "\n".join([f"{text} ({len(links)})" if len(links) > 1 else text, *links[:_LINKS_A_TEXT]])
        for text, links in paths.items()
    ]
    subject = "Please look now" if notices[0].urgent else "Your daily digest"
    send_mail(
        f"PSE Reporting: {subject}",
        "\n\n".join([*parts, f"All your notices: {address}/notices/"]),
        None,
        [user.email],
    )
