"""Alerts and digests, from the web server through the worker to a mail server."""

from datetime import UTC, datetime

from aiosmtpd.smtp import AuthResult

from benchmarks.harness.processes import eventually
from benchmarks.harness.server import PASSWORD
from tests.certificates import private_certificate
from tests.deployments.people import run_in, set_up_with
from tests.mail_server import MailServer

ALERT = "Please look now"
DIGEST = "Your daily digest"
A_DEATH = {"narrative": "The zebra rail gave way", "harm": "death"}


def make_digests_due(installation):
    """Move the hospital to where it is noon, and its notices to yesterday."""
    hours_behind_utc = datetime.now(UTC).hour - 12
    zone = f"Etc/GMT{hours_behind_utc:+}"
    run_in(
        installation,
        "from datetime import timedelta\n"
        "from pse_reporting.accounts.models import Installation, today\n"
        "from pse_reporting.notices.models import Notice\n"
        f"Installation.objects.update(time_zone={zone!r})\n"
        "Notice.objects.update(day=today() - timedelta(days=1))",
    )


def is_told_of_an_event(server, token):
    return any("/inbox/" in notice["path"] for notice in server.api("notices/", token)["results"])


def test_a_death_reaches_each_officer_over_tls_though_one_address_is_refused(hospital, tmp_path):
    def check_password(server, session, envelope, mechanism, credentials):
        return AuthResult(success=credentials.password == b"Top#Secret/1", handled=False)

    certificate = private_certificate(tmp_path)
    mail = MailServer(refusals={"gone@example.org": "550 No such user"})
    hospital.env["PSE_SMTP_URL"] = f"smtps://pse:Top#Secret/1@127.0.0.1:{mail.port}"
    hospital.env["PSE_CA_FILE"] = str(certificate.file)
    set_up_with(hospital, gone="officer", olu="officer", ada="administrator")
    listening = mail.running(
        ssl_context=certificate.server_context(), authenticator=check_password, auth_require_tls=False
    )

    with listening, hospital.up() as server:
        server.api("reports/", body=A_DEATH)
        eventually(lambda: mail.mail_to("olu@example.org", ALERT))
        status = server.submit("/sign-in/?next=/status/", username="ada", password=PASSWORD)

    (alert,) = mail.mail_to("olu@example.org", ALERT)
    assert "/inbox/1/" in alert.get_content()
    assert "zebra" not in alert.as_string()
    assert "To Gone: The server refused the address (SMTP 550)." in status


def test_after_an_outage_an_alert_does_not_wait_for_the_failed_digest(embedded):
    mail = MailServer(outage="451 Try later")
    embedded.env["PSE_SMTP_URL"] = f"smtp://127.0.0.1:{mail.port}"
    tokens = set_up_with(embedded, olu="officer", ada="administrator")

    with mail.running(), embedded.up() as server:
        server.submit("/sign-in/", username="ada", password=PASSWORD)
        server.api("reports/", body={"narrative": "A slip", "harm": "mild"})
        eventually(lambda: is_told_of_an_event(server, tokens["olu"]))
        make_digests_due(embedded)
        eventually(lambda: "SMTP 451" in server.get("/status/"))

        mail.outage = ""
        server.api("reports/", body=A_DEATH)
        eventually(lambda: mail.mail_to("olu@example.org", DIGEST))
        eventually(lambda: "No failures" in server.get("/status/"))

    alert, digest = mail.mail_to("olu@example.org")
    assert ALERT in alert["Subject"]
    assert "/inbox/1/" in digest.get_content()
