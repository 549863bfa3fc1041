"""Sending the mail that is owed. A notice stays owed until its mail has been accepted.

Alerts and digests wait apart after a failure, and each person's apart from the others'.
"""

import logging
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, QuerySet
from django.utils import timezone

from pse_reporting.accounts.models import Installation, User
from pse_reporting.jobs.leases import lease
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.models import Mailbox, Notice
from pse_reporting.notices.smtp import Failure, failure_of

DIGEST_HOUR = 7
ALERT_RETRY = timedelta(seconds=30)
DIGESTS_A_TURN = 10  # An alert must never wait for the whole hospital's digests.
_LONGEST_DIGEST_WAIT_MINUTES = 60
_LINKS_A_TEXT = 5
_ADDRESS_UNTIL_SET = "http://127.0.0.1:8000"
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Mail:
    user: User
    notices: list[Notice]

    @property
    def is_alert(self) -> bool:
        return self.notices[0].urgent


def send_owed_mail() -> None:
    if not settings.SMTP_URL:
        return
    installation = Installation.current()
    now = timezone.localtime(timezone=installation.zone)
    if not (_alerts_due(now).exists() or _digests_due(now).exists()):
        return
    with lease("mail") as held:
        if held:
            alerts = _by_person(_alerts_due(now))
            digests = _by_person(_digests_due(now), most=DIGESTS_A_TURN)
            _send_each(installation, alerts + digests, now.date())


def failing_mailboxes() -> QuerySet[Mailbox]:
    """Those whose last try failed, and to which mail is still owed."""
    waiting = Notice.objects.filter(mail_owed=True).values("user")
    return Mailbox.objects.filter(failures__gt=0, user__in=waiting)


def _alerts_due(now: datetime) -> QuerySet[Notice]:
    owed = Notice.objects.filter(mail_owed=True, urgent=True)
    return owed.exclude(user__mailbox__urgent_retry_at__gt=now)


def _digests_due(now: datetime) -> QuerySet[Notice]:
    if now.hour < DIGEST_HOUR:
        return Notice.objects.none()
    owed = Notice.objects.filter(mail_owed=True, urgent=False, day__lt=now.date())
    return owed.exclude(user__mailbox__digest_on=now.date()).exclude(user__mailbox__retry_at__gt=now)


def _by_person(notices: QuerySet[Notice], most: int | None = None) -> list[_Mail]:
    """Those who have failed least come first, so that an address which upsets the server holds up nobody."""
    people = User.objects.filter(pk__in=notices.values("user"))
    people = people.order_by(F("mailbox__failures").asc(nulls_first=True), "pk")
    mails = [_Mail(user, list(notices.filter(user=user).order_by("pk"))) for user in people[:most]]
    return [mail for mail in mails if mail.notices]  # Someone may just have read theirs.


def _send_each(installation: Installation, mails: list[_Mail], day: date) -> None:
    server_is_failing = False
    for mail in mails:
        mailbox, _ = Mailbox.objects.get_or_create(user=mail.user)
        if server_is_failing:  # Each try could take its whole time-out.
            _postpone(mailbox, mail)
            continue
        try:
            _send(installation, mail)
        except (OSError, ValueError) as error:
            failure = failure_of(error)
            logger.warning("Mail to user %s failed and will be tried again. %s", mail.user.pk, failure.cause)
            _note_failure(mailbox, mail, failure)
            server_is_failing = failure.stops_all_mail
        else:
            _note_sent(mailbox, mail, day)


def _postpone(mailbox: Mailbox, mail: _Mail) -> None:
    if mail.is_alert:
        mailbox.urgent_retry_at = timezone.now() + ALERT_RETRY
    else:
        minutes = min(2**mailbox.failures, _LONGEST_DIGEST_WAIT_MINUTES)
        mailbox.retry_at = timezone.now() + timedelta(minutes=minutes)
    mailbox.save()


def _note_failure(mailbox: Mailbox, mail: _Mail, failure: Failure) -> None:
    mailbox.failures += 1
    mailbox.last_failure = failure.cause
    _postpone(mailbox, mail)


def _note_sent(mailbox: Mailbox, mail: _Mail, day: date) -> None:
    Notice.objects.filter(pk__in=[notice.pk for notice in mail.notices]).update(mail_owed=False)
    mailbox.failures = 0
    mailbox.last_failure = ""
    mailbox.retry_at = None
    mailbox.urgent_retry_at = None
    if not mail.is_alert:
        mailbox.digest_on = day
    mailbox.save()


def _send(installation: Installation, mail: _Mail) -> None:
    if not mail.user.is_active or not mail.user.email:
        return
    subject = "Please look now" if mail.is_alert else "Your daily digest"
    send_mail(
        subject=f"PSE Reporting: {subject}",
        message=_body(mail.notices, installation.address or _ADDRESS_UNTIL_SET),
        from_email=None,
        recipient_list=[mail.user.email],
    )


def _body(notices: list[Notice], address: str) -> str:
    """Notices with the same text share a paragraph, which counts them and gives the first few links."""
    links_by_text = defaultdict(list)
    for notice in notices:
        links_by_text[notice.mailed_text or notice.text].append(address + notice.path)
    paragraphs = []
    for text, links in links_by_text.items():
        heading = f"{text} ({len(links)})" if len(links) > 1 else text
        paragraphs.append("\n".join([heading, *links[:_LINKS_A_TEXT]]))
    paragraphs.append(f"All your notices: {address}{Link(Page.NOTICES).path()}")
    return "\n\n".join(paragraphs)
