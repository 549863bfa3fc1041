from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from benchmarks.harness.processes import free_port
from pse_reporting.accounts.models import Installation, User
from pse_reporting.events.models import Report
from pse_reporting.notices.mailing import send_owed_mail
from pse_reporting.reviews.models import Alert
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.updating import acknowledge_alert


@pytest.fixture
def smtp(settings, cast):
    """Settings for a mail server, and a way to run one."""
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.SMTP_URL = "127.0.0.1", free_port(), "set"
    Installation.objects.update(address="https://safety.example.org")
    for user in User.objects.all():
        User.objects.filter(pk=user.pk).update(email=f"{user.username}@example.org")

    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            self.append((envelope.rcpt_tos[0].partition("@")[0], envelope.content.decode()))
            return "250 OK"

    @contextmanager
    def running():
        server = Controller(inbox := Inbox(), hostname="127.0.0.1", port=settings.EMAIL_PORT)
        server.start()
        yield inbox
        server.stop()

    return running


def work(at=None):
    with mock.patch("django.utils.timezone.now", return_value=at or timezone.now()):
        route_events()
        send_owed_mail()


def test_severe_harm_mails_the_officers_at_once_with_a_link_and_no_content(smtp, file):
    event = file("ST13", harm="severe", narrative="Private words")
    with smtp() as inbox:
        work(), work()
    ((to, mail),) = inbox
    assert to == "officer"
    assert f"https://safety.example.org/inbox/{event.pk}/" in mail
    assert not any(words in mail for words in ("Private", "Alder", "evere", "Fall", event.reference))


@pytest.mark.parametrize("acknowledged", [False, True])
def test_the_deputy_is_told_if_nobody_acknowledges(cast, file, acknowledged):
    Installation.objects.update(deputy=cast.south_officer)
    event = file(harm="death")
    work()
    if acknowledged:
        acknowledge_alert(officer=cast.officer, event=event)
    assert not cast.south_officer.notices.exists()
    work(timezone.now() + timedelta(minutes=61))
    assert cast.south_officer.notices.exists() != acknowledged
    assert Alert.objects.get().deputy_at is None


def test_a_mail_failure_loses_nothing_and_is_retried(smtp, file, cast):
    file(harm="severe")
    work()
    assert (Report.objects.count(), cast.officer.mailbox.failures) == (1, 1)
    with smtp() as inbox:
        work(timezone.now() + timedelta(minutes=2))
    assert "officer" in dict(inbox)


def test_routine_notices_come_in_one_digest_a_day(smtp, file):
    file(), file(), file()
    noon_tomorrow = timezone.now().replace(hour=12) + timedelta(days=2)
    with smtp() as inbox:
        work()
        assert not inbox
        work(noon_tomorrow), work(noon_tomorrow)
    ((to, mail),) = inbox
    assert (to, "A new event is in your inbox. (3)" in mail) == ("manager", True)
