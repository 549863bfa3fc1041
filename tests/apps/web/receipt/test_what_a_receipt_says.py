"""What a receipt says first, and what a thank-you does to its event."""

import pytest

from pse_reporting.events.models import Event, Message, Status
from pse_reporting.events.reporters.conversation import send_message
from pse_reporting.notices.models import Notice
from pse_reporting.reviews.triage.actions import update_event, write_to_reporter
from tests.apps.web.report.reporting import code_in, send

RECEIPT = "/report/receipt/"
NO_NAME = "Nobody will see your name"
NAME_KEPT = "manager will not see your name"
REPORT_KEPT = "manager will not see this report"


@pytest.fixture
def reporter(browser, cast, units):
    client = browser()
    send(client, unit=units.alder.pk, harm="none")
    return client


def close(officer):
    update_event(user=officer, event=Event.objects.get(), changes={"status": Status.CLOSED})


def test_it_gives_the_reference_and_puts_the_lessons_before_finish(browser, units, publish, term, api):
    lesson = publish("ST13")
    receipt = send(browser(), terms=term("ST13").pk)
    reference = receipt.context["report"].event.reference

    assert receipt.text.index(reference) < receipt.text.index(lesson.title) < receipt.text.index(">Finish<")
    opened = api().post("/api/v1/receipt/", {"code": code_in(receipt)}).json()
    assert opened["report"]["reference"] == reference


@pytest.mark.parametrize(
    ("choices", "promised"),
    [
        ({"identity": "named"}, []),
        ({"identity": "confidential"}, [NAME_KEPT]),
        ({"identity": "anonymous"}, [NO_NAME]),
        ({"identity": "anonymous", "officers_only": "on"}, [NO_NAME, REPORT_KEPT]),
    ],
)
def test_it_promises_only_what_the_reporter_chose(browser, cast, choices, promised):
    page = send(browser(cast.nurse), **choices).text
    assert [promise for promise in (NO_NAME, NAME_KEPT, REPORT_KEPT) if promise in page] == promised


def test_later_it_leads_with_the_question_and_the_outcome(reporter, cast):
    event = Event.objects.get()
    write_to_reporter(author=cast.officer, event=event, text="Which bed?", is_question=True)
    send_message(event.report, author=cast.officer, kind=Message.Kind.OUTCOME, text="New rails are fitted.")

    page = reporter.text(RECEIPT)

    in_order = ["Which bed?", "Answer a question", "New rails are fitted.", "Your receipt code"]
    assert sorted(in_order, key=page.index) == in_order
    assert "Your report is filed" not in page


def test_a_thank_you_is_kept_but_reopens_nothing_and_tells_nobody(reporter, cast):
    close(cast.officer)
    notices = Notice.objects.count()

    page = reporter.post(RECEIPT, {"text": "Many thanks!"}, follow=True).text

    event = Event.objects.get()
    assert "Many thanks!" in page
    assert event.status == Status.CLOSED
    assert not event.has_reply
    assert Notice.objects.count() == notices


def test_thanks_with_news_reopen_it(reporter, cast):
    close(cast.officer)
    reporter.post(RECEIPT, {"text": "Thanks. It happened again today."})
    assert Event.objects.get().is_open


@pytest.mark.parametrize(("text", "is_question"), [("Say if we may ring.", True), ("May we ring?", False)])
def test_thanks_that_may_be_an_answer_reopen_it(reporter, cast, text, is_question):
    write_to_reporter(author=cast.officer, event=Event.objects.get(), text=text, is_question=is_question)
    close(cast.officer)
    reporter.post(RECEIPT, {"text": "OK, thanks"})
    assert Event.objects.get().is_open
