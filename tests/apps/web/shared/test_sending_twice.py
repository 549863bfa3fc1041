"""A double click, a resend after Back, and a first try that failed."""

import io
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from PIL import Image

from pse_reporting.accounts.models import Token
from pse_reporting.events.models import Attachment, Message
from pse_reporting.jobs import sent_forms
from pse_reporting.jobs.models import SentForm
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.scheduler.registry import JOBS
from pse_reporting.taxonomy.models import Proposal
from tests.apps.helpers import PASSWORD
from tests.apps.pages import form_with, forms_on, press


@pytest.fixture
def nurse(browser, cast):
    return browser(cast.nurse)


@pytest.fixture
def proposal_form(nurse):
    return form_with("Propose it", nurse.get("/propose-a-term/"))


@pytest.fixture
def reporter(browser, units):
    client = browser()
    client.post("/report/", {"narrative": "She fell.", "identity": "anonymous"})
    return client


def addition_form(reporter):
    return next(form for form in forms_on(reporter.get("/report/receipt/")) if "text" in form.fields)


def photo(colour):
    data = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(data, "PNG")
    data.seek(0)
    data.name = "photo.png"
    return data


def failing_on(table):
    def execute_or_fail(execute, sql, *arguments):
        if sql.startswith(f'INSERT INTO "{table}"'):
            raise OperationalError("disk full")
        return execute(sql, *arguments)

    return connection.execute_wrapper(execute_or_fail)


def test_a_repeat_does_nothing_and_shows_the_first_ones_message(nurse, proposal_form):
    _, second = proposal_form.double_click(nurse, label="Trip")
    assert Proposal.objects.count() == 1
    assert "Thank you" in nurse.text(second["Location"])


def test_the_same_form_with_other_answers_is_dealt_with(nurse, proposal_form):
    proposal_form.send(nurse, label="Trip")
    proposal_form.send(nurse, label="Slip")
    assert {each.label for each in Proposal.objects.all()} == {"Trip", "Slip"}


def test_the_same_answers_on_a_fresh_page_are_dealt_with(nurse):
    for _ in range(2):
        press(nurse, "Propose it", nurse.get("/propose-a-term/"), label="Trip")
    assert Proposal.objects.count() == 2


def test_going_back_to_earlier_answers_is_no_repeat(browser, cast):
    officer = browser(cast.officer)
    form = form_with("Freeze", officer.get("/weights/"))
    for step in ("freeze", "resume", "freeze"):
        form.send(officer, do=step)
    assert current_weights().frozen


def test_a_form_whose_first_try_failed_can_be_sent_again(nurse, proposal_form):
    with failing_on("taxonomy_proposal"):
        assert proposal_form.send(nurse, label="Trip").status_code == 503
    proposal_form.send(nurse, label="Trip")
    assert Proposal.objects.count() == 1


def test_a_key_that_cannot_be_stored_is_worth_trying_again(nurse, proposal_form):
    with failing_on("jobs_sentform"):
        assert proposal_form.send(nurse, label="Trip").status_code == 503
    assert not Proposal.objects.exists()


def test_after_a_first_try_that_was_cut_off_the_person_decides(nurse, proposal_form, monkeypatch):
    proposal_form.send(nurse, label="Trip")
    Proposal.objects.all().delete()
    SentForm.objects.update(outcome=None)  # as a killed server leaves it
    monkeypatch.setattr(sent_forms, "SECONDS_TO_WAIT", 0.2)
    asked = proposal_form.send(nurse, label="Trip")
    assert not Proposal.objects.exists()
    press(nurse, "It was not saved: send it again", asked)
    assert Proposal.objects.get().label == "Trip"


def test_a_double_click_on_sign_in_signs_in(browser, cast):
    client = browser(enforce_csrf_checks=True)
    form_with("Sign in", client.get("/sign-in/")).double_click(client, username="nurse", password=PASSWORD)
    assert client.get("/account/").status_code == 200


def test_a_double_click_on_a_new_password_keeps_the_session(nurse):
    form = form_with("Change password", nurse.get("/account/"))
    _, second = form.double_click(nurse, old_password=PASSWORD, new_password="another long phrase")
    assert "Password changed." in nurse.text(second["Location"])


def test_another_browser_is_never_given_the_outcome(browser, cast):
    client = browser(enforce_csrf_checks=True)
    other = browser(enforce_csrf_checks=True)
    form = form_with("Sign in", client.get("/sign-in/"))
    form.send(client, username="nurse", password=PASSWORD)
    assert form.send(other, username="nurse", password=PASSWORD).status_code == 403


def test_a_double_click_makes_one_token_and_shows_it_once(nurse):
    form_with("Make a token", nurse.get("/account/")).double_click(nurse, name="Script")
    assert Token.objects.count() == 1
    assert "Copy the new token" in nurse.text("/account/")
    assert "Copy the new token" not in nurse.text("/account/")


def test_a_form_sent_too_late_asks_for_its_password_again(browser, cast):
    admin = browser(cast.admin)
    form = form_with("Save", admin.get(f"/people/{cast.nurse.pk}/"))
    admin.logout()
    (resume,) = forms_on(form.send(admin, password="a brand new phrase"))
    assert resume.fields["password"] == [""]
    assert "a brand new phrase" not in str(resume.element)


def test_a_repeat_after_finishing_does_not_open_the_receipt_again(reporter):
    form = addition_form(reporter)
    form.send(reporter, text="He is better.")
    reporter.post("/sign-out/")
    form.send(reporter, text="He is better.")
    assert "She fell." not in reporter.text("/report/receipt/")


def test_a_receipts_addition_is_stored_once(reporter):
    addition_form(reporter).double_click(reporter, text="He is better.")
    assert Message.objects.filter(text="He is better.").count() == 1


def test_photos_are_told_apart_by_their_content(reporter):
    form = addition_form(reporter)
    for colour in ("red", "red", "blue"):
        form.send(reporter, file=photo(colour))
    assert Attachment.objects.count() == 2


def test_what_is_stored_cannot_tell_a_reporters_form_from_any_other(reporter, nurse, proposal_form):
    addition_form(reporter).send(reporter, text="He is better.")
    proposal_form.send(nurse, label="Trip")
    rows = list(SentForm.objects.all())
    assert len(rows) == 2
    assert len({(len(row.outcome), row.week) for row in rows}) == 1
    assert rows[0].week.weekday() == 0
    assert not any(b"receipt" in bytes(row.outcome) for row in rows)


def test_a_form_that_wrote_nothing_leaves_nothing(reporter):
    code = reporter.get("/report/receipt/").context["code"]
    (form,) = forms_on(reporter.get("/report/find/"))
    assert form.send(reporter, code=code).status_code == 302
    assert not SentForm.objects.exists()


@pytest.mark.parametrize(("weeks", "kept"), [(1, 1), (2, 0)])
def test_the_sweep_forgets_old_forms(nurse, proposal_form, weeks, kept):
    proposal_form.send(nurse, label="Trip")
    SentForm.objects.update(week=F("week") - timedelta(weeks=weeks))
    assert sent_forms.forget_old_forms in [job.run for job in JOBS]
    sent_forms.forget_old_forms()
    assert SentForm.objects.count() == kept
