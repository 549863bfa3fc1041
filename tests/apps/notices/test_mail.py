"""What is mailed, to whom and when."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from pse_reporting.accounts.models import Installation, User
from pse_reporting.events.models import Report
from pse_reporting.notices.mailing import send_owed_mail
from pse_reporting.reviews.models import Alert
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.updating import acknowledge_alert
from tests.mail_server import MailServer


@pytest.fixture
def server(settings, cast):
    """The mail server that the settings name. It is not running yet."""
    server = MailServer()
    settings.SMTP_URL = "set"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST = "127.0.0.1"
    settings.EMAIL_PORT = server.port
    Installation.objects.update(address="https://safety.example.org")
    for user in User.objects.all():
        User.objects.filter(pk=user.pk).update(email=f"{user.username}@example.org")
    return server


def work(at=None):
    with mock.patch("django.utils.timezone.now", return_value=at or timezone.now()):
        route_events()
        send_owed_mail()


def test_severe_harm_mails_the_officers_at_once_with_a_link_and_no_content(server, file):
    event = file("ST13", harm="severe", narrative="Private words")
    with server.running():
        work()
        work()
    (mail,) = server.received
    assert mail["To"] == "officer@example.org"
    assert f"https://safety.example.org/inbox/{event.pk}/" in mail.get_content()
    assert not any(words in str(mail) for words in ("Private", "Alder", "evere", "Fall", event.reference))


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


def test_a_mail_failure_loses_nothing_and_is_retried(server, file, cast):
    file(harm="severe")
    work()
    assert Report.objects.count() == 1
    assert cast.officer.mailbox.failures == 1
    with server.running():
        work(timezone.now() + timedelta(minutes=2))
    assert server.mail_to("officer@example.org")


def test_routine_notices_come_in_one_digest_a_day(server, file):
    for _ in range(3):
        file()
    a_later_noon = timezone.now().replace(hour=12) + timedelta(days=2)
    with server.running():
        work()
        assert not server.received
        work(a_later_noon)
        work(a_later_noon)
    (mail,) = server.received
    assert mail["To"] == "manager@example.org"
    assert "A new event is in your inbox. (3)" in mail.get_content()
