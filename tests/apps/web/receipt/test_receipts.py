"""Receipts in several tabs, timed out, and finished."""

import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.events.models import Attachment, Lesson, Message
from pse_reporting.jobs.models import SentForm
from pse_reporting.limits import OPEN_RECEIPTS
from pse_reporting.matching.models import Vote
from tests.apps.helpers import PASSWORD
from tests.apps.pages import as_shown
from tests.apps.web.receipt.photos import photo
from tests.apps.web.report.reporting import send

RECEIPT = "/report/receipt/"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def reporter(browser, units):
    return browser()


@pytest.fixture
def wait_minutes(monkeypatch):
    def wait(minutes):
        later = time.time() + 60 * minutes
        monkeypatch.setattr(time, "time", lambda: later)

    return wait


def a_photo():
    return SimpleUploadedFile("a.jpg", photo())


def lock_seconds(client, receipt, query=""):
    headers = {"PSE-Opened-By": receipt.context["about"]}
    return client.get(f"{RECEIPT}lock/{query}", headers=headers).json()["seconds"]


def test_after_an_answer_its_own_receipt_is_shown_and_not_the_other_tabs(reporter):
    first = send(reporter, narrative="First")
    send(reporter, narrative="Second")
    page = reporter.post(RECEIPT, as_shown(first) | {"text": "More"}, follow=True)
    assert page.context["code"] == first.context["code"]


def test_a_file_opens_while_another_receipt_is_in_front(reporter):
    reporter.post(RECEIPT, as_shown(send(reporter)) | {"file": a_photo()})
    send(reporter, narrative="Second")
    assert reporter.get(f"{RECEIPT}files/{Attachment.objects.get().pk}/").status_code == 200


def test_a_receipt_closes_when_it_is_left_alone(reporter, wait_minutes):
    receipt = send(reporter)
    wait_minutes(16)
    assert lock_seconds(reporter, receipt) == 0
    assert reporter.get(RECEIPT).url == "/report/find/"


def test_typing_keeps_a_receipt_open_but_asking_does_not(reporter, wait_minutes):
    receipt = send(reporter)
    wait_minutes(10)
    assert lock_seconds(reporter, receipt) <= 5 * 60
    lock_seconds(reporter, receipt, "?typing")
    wait_minutes(10)
    assert lock_seconds(reporter, receipt) > 0


def test_text_typed_on_a_closed_receipt_is_sent_with_its_code(reporter, wait_minutes):
    receipt = send(reporter)
    wait_minutes(31)
    asked = reporter.post(RECEIPT, as_shown(receipt) | {"text": "He has since died"})
    assert not Message.objects.exists()
    reporter.post(RECEIPT, as_shown(asked) | {"code": receipt.context["code"]})
    assert Message.objects.get().text == "He has since died"


def test_text_typed_on_a_closed_receipt_never_goes_to_another(reporter, wait_minutes):
    first = send(reporter, narrative="First")
    wait_minutes(31)
    second = send(reporter, narrative="Second", name="Sam Porter")
    asked = reporter.post(RECEIPT, as_shown(first) | {"text": "For the first"})
    refused = reporter.post(RECEIPT, as_shown(asked) | {"code": second.context["code"]})
    assert "opens another report" in refused.text
    assert "For the first" in refused.text
    assert not Message.objects.exists()


def test_a_closed_receipt_asks_for_the_photo_again(reporter, wait_minutes):
    receipt = send(reporter)
    wait_minutes(31)
    asked = reporter.post(RECEIPT, as_shown(receipt) | {"file": a_photo()})
    assert "The file was not attached" in asked.text
    reporter.post(RECEIPT, as_shown(asked) | {"code": receipt.context["code"], "file": a_photo()})
    assert Attachment.objects.count() == 1


def test_signing_in_again_asks_for_the_photo_again(browser, cast, file):
    page = f"/my-reports/{file(user=cast.nurse).report.pk}/"
    client = browser()
    asked = client.post(page, {"text": "See the photo", "file": a_photo()})
    assert "Choose your file again" in asked.text
    credentials = {"resume-username": "nurse", "resume-password": PASSWORD}
    client.post(page, as_shown(asked) | credentials | {"file": a_photo()})
    assert Attachment.objects.count() == 1
    assert Message.objects.get().text == "See the photo"


def test_a_vote_on_a_closed_receipt_draws_nothing_and_locks_the_page(reporter, publish, term, wait_minutes):
    publish("ST12")
    receipt = send(reporter, terms=[term("ST12").pk])
    wait_minutes(31)
    response = reporter.post(RECEIPT, as_shown(receipt) | {"verdict": "agree"}, headers=HTMX)
    assert response.status_code == 409
    assert "check-lock" in response["HX-Trigger"]
    assert not Vote.objects.exists()


def test_a_vote_on_a_withdrawn_lesson_says_so_in_its_card(reporter, publish, term):
    publish("ST12")
    receipt = send(reporter, terms=[term("ST12").pk])
    Lesson.objects.update(published_on=None)
    response = reporter.post(RECEIPT, as_shown(receipt) | {"verdict": "agree"}, headers=HTMX)
    assert "was not counted" in response.text
    assert "<html" not in response.text


@pytest.mark.parametrize("token_is_stale", [False, True])
def test_after_finish_history_shows_no_mistyped_code_or_refused_addition(browser, units, token_is_stale):
    client = browser(enforce_csrf_checks=True, HTTP_ORIGIN="http://localhost")
    addition = as_shown(send(client)) | {"text": "Private\0words"}
    code = client.hidden_fields("/report/find/") | {"code": "Private-code"}
    assert "Private" in client.post(RECEIPT, addition).text
    assert "Private" in client.post("/report/find/", code).text
    client.post("/sign-out/", code)
    if token_is_stale:
        del client.cookies["csrftoken"]
    assert "Private" not in client.post(RECEIPT, addition, follow=True).text
    assert "Private" not in client.post("/report/find/", code, follow=True).text


def test_a_cookie_that_arrives_after_finish_opens_nothing(reporter):
    send(reporter)
    late = {name: reporter.cookies[name].value for name in ("receipt", "visit")}
    reporter.post("/sign-out/")
    reporter.cookies.load(late)
    assert reporter.get(RECEIPT).url == "/report/find/"


def test_a_receipt_does_not_say_who_is_signed_in(browser, cast):
    page = send(browser(cast.manager), identity="anonymous").text
    assert cast.manager.name not in page
    assert "Inbox" not in page


def test_a_remembered_addition_is_no_longer_for_having_many_receipts_open(reporter):
    for number in range(OPEN_RECEIPTS + 1):
        reporter.post(RECEIPT, as_shown(send(reporter, narrative=f"Report {number}")) | {"text": "More"})
    assert len({len(row.outcome) for row in SentForm.objects.all()}) == 1
