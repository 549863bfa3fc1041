"""An alert goes out as soon as the mail server will take it, and Status says what is wrong."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from pse_reporting.accounts.models import User
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.mailing import ALERT_RETRY, DIGESTS_A_TURN, send_owed_mail
from pse_reporting.notices.notifying import mark_read, notify
from pse_reporting.service_urls import mail_settings
from tests.certificates import private_certificate
from tests.mail_server import MailServer

ALERT = "Please look now"
NOON = timezone.now().replace(hour=12, minute=0) + timedelta(days=2)  # when today's digests are due


def send_mail_to(settings, url):
    settings.SMTP_URL = url
    for name, value in mail_settings(url).items():
        setattr(settings, name, value)


@pytest.fixture
def people(cast):
    for user in [cast.nurse, cast.manager, cast.officer, cast.south_officer, cast.admin]:
        user.email = f"{user.username}@example.org"
        user.save()
    return cast


@pytest.fixture
def server(settings):
    with MailServer().running() as running:
        send_mail_to(settings, f"smtp://127.0.0.1:{running.port}")
        yield running


def send(after=timedelta()):
    with mock.patch("django.utils.timezone.now", return_value=NOON + after):
        send_owed_mail()


def alert(*users):
    notify(users, "alert", "An event needs a safety officer now.", Link(Page.INBOX), urgent=True)


def routine_notice(*users):
    notify(users, "routine", "A new event is in your inbox.", Link(Page.INBOX))


def test_a_failed_digests_wait_does_not_hold_up_an_alert(server, people):
    routine_notice(people.officer)
    server.outage = "451 Try later"
    for hour in range(8):
        send(timedelta(hours=hour))
    server.outage = ""

    alert(people.officer)
    send(timedelta(hours=7, seconds=1))
    assert server.mail_to(people.officer.email, ALERT)


def test_an_alert_is_tried_as_often_after_a_long_outage_as_after_a_short_one(server, people):
    alert(people.officer, people.south_officer)
    server.outage = "451 Try later"
    for turn in range(20):
        send(turn * ALERT_RETRY)
    server.outage = ""

    send(20 * ALERT_RETRY)
    assert len(server.received) == 2


def test_a_refused_address_holds_up_nobody_else(server, people):
    server.refusals[people.manager.email] = "550 No such user"
    alert(people.manager, people.officer)
    send()
    assert server.mail_to(people.officer.email, ALERT)


def test_an_address_that_makes_the_server_hang_up_holds_up_others_only_once(server, people):
    real_reply = server.handle_RCPT

    async def hang_up_on_the_manager(smtp, session, envelope, address, options):
        if address == people.manager.email:
            smtp.transport.close()
        return await real_reply(smtp, session, envelope, address, options)

    server.handle_RCPT = hang_up_on_the_manager
    alert(people.manager, people.officer)
    send()
    send(ALERT_RETRY)
    assert server.mail_to(people.officer.email, ALERT)


def test_an_alert_goes_ahead_of_the_rest_of_the_mornings_digests(server, people):
    staff = [User(username=f"staff{n}", email=f"staff{n}@example.org") for n in range(DIGESTS_A_TURN + 1)]
    routine_notice(*User.objects.bulk_create(staff))
    send()
    alert(people.officer)
    send()
    assert [mail["To"] for mail in server.received[-2:]] == [people.officer.email, staff[-1].email]


def test_status_gives_the_smtp_code_and_whose_mail_it_was(server, people, browser):
    server.refusals[people.officer.email] = "550 No such user"
    alert(people.officer)
    send()
    status = browser(people.admin).text("/status/")
    assert "To Officer Person: The server refused the address (SMTP 550)." in status


def test_status_does_not_name_staff_who_may_be_reporters(server, people, browser):
    server.refusals[people.nurse.email] = "550 No such user as nurse"
    routine_notice(people.nurse)
    send()
    status = browser(people.admin).text("/status/")
    assert "SMTP 550" in status
    assert "nurse" not in status.lower()


def test_a_failure_leaves_status_once_nothing_is_owed(server, people, browser):
    server.outage = "451 Try later"
    routine_notice(people.manager)
    send()
    mark_read(user=people.manager, up_to=people.manager.notices.first().pk)
    assert "No failures" in browser(people.admin).text("/status/")


@pytest.mark.parametrize(("scheme", "option"), [("smtps", "ssl_context"), ("smtp+tls", "tls_context")])
def test_a_hospitals_own_authority_is_trusted_only_once_it_is_named(
    scheme, option, people, settings, browser, tmp_path
):
    certificate = private_certificate(tmp_path)
    with MailServer().running(**{option: certificate.server_context()}) as server:
        send_mail_to(settings, f"{scheme}://127.0.0.1:{server.port}")
        alert(people.officer)
        send()
        assert "certificate is not trusted" in browser(people.admin).text("/status/")

        settings.CA_FILE = str(certificate.file)
        send(ALERT_RETRY)
    assert server.mail_to(people.officer.email, ALERT)
