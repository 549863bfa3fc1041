"""Undoing an import asks first, and says by event what would be lost or what stands in the way."""

import pytest
from django.core.management import CommandError

from pse_reporting.accounts.models import today
from pse_reporting.audit.models import Detail
from pse_reporting.events.models import Attachment, Event, Note
from pse_reporting.events.tagging import retag_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import Deadline, DeadlineRule
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.importing import BrowserImport

LOG = """id,narrative,unit,harm,status,lesson,duplicate_of,Safety target
A1,Fell,Alder,death,open,Low beds help,,ST13
A2,Seen to fall,Alder,,,,A1,ST12
B1,Slid,Alder,mild,,,,
"""


@pytest.fixture
def imported(cast, browser):
    return BrowserImport(browser(cast.officer), LOG).run()


@pytest.fixture
def event(imported):
    return Event.objects.get(reference="B1")


def add_note(event, cast):
    Note.objects.create(event=event, author=cast.officer, text="Spoke to the ward")


def add_photo(event, cast):
    Attachment.objects.create(report=event.report, content_type="image/png", data=b"", added_by=cast.officer)


def record_disclosure(event, cast):
    rule = DeadlineRule.objects.create(name="Candour", kind="disclosure", days=10)
    Deadline.objects.create(event=event, rule=rule, due_on=today(), done_on=today())


def test_what_the_import_and_the_worker_made_is_nobodys_work(imported):
    route_events()
    finish_readings()
    assert "Nobody has added anything to them" in imported.ask_to_undo().text
    assert Event.objects.count() == 3


@pytest.mark.parametrize(
    ("add", "called"),
    [(add_note, "notes"), (add_photo, "photos or files"), (record_disclosure, "recorded disclosures")],
)
def test_work_is_named_by_event_before_it_is_deleted(cast, imported, event, add, called):
    add(event, cast)
    question = imported.ask_to_undo()
    assert f"Event B1: {called}" in question.text
    imported.agree_to(question)
    assert not Event.objects.exists()


def test_work_added_after_the_question_is_asked_about_again(cast, imported, event):
    question = imported.ask_to_undo()
    add_photo(event, cast)
    assert "Event B1: photos or files" in imported.agree_to(question).text
    assert Attachment.objects.exists()


def test_the_history_of_an_undone_event_goes_with_it(cast, imported, event, term):
    retag_event(user=cast.officer, event=event, add=[term("ST13")])
    assert "Event B1: changes to its tags" in imported.ask_to_undo().text
    imported.undo()
    assert not Detail.objects.filter(entry__subject_type="events.event").exists()


def test_the_refusal_names_each_event_and_what_rests_on_it(cast, imported, event, file, publish):
    start_review(user=cast.officer, title="Falls", kind="huddle", events=[event])
    publish("ST13", events=[event])
    Event.objects.filter(reference="A2").update(legal_hold="A claim")
    Event.objects.filter(pk=file().pk).update(duplicate_of=Event.objects.get(reference="A1"))
    refusal = imported.ask_to_undo()
    assert "Event A1: a legal hold; linked reports from outside the import (1)." in refusal.text
    assert "Event A2: a legal hold." in refusal.text
    assert "Event B1: a lesson; a review." in refusal.text
    imported.agree_to(refusal)
    assert imported.upload.state == "done"


def test_she_cannot_undo_away_an_event_that_is_kept_from_her(cast, imported, event):
    event.excluded.add(cast.officer)
    add_note(event, cast)
    refusal = imported.ask_to_undo()
    assert "you cannot undo it" in refusal.text
    assert "B1" not in refusal.text


def test_no_notice_is_left_pointing_at_an_undone_event(cast, imported):
    route_events()
    assert cast.officer.notices.exists()
    imported.undo()
    assert not cast.officer.notices.exists()


def test_undoing_twice_claims_no_second_success(imported):
    question = imported.ask_to_undo()
    imported.agree_to(question)
    assert "undone already" in imported.agree_to(question).text


def test_the_command_deletes_work_only_when_told_to(cast, imported, event, pse):
    add_photo(event, cast)
    with pytest.raises(CommandError, match="Event B1: photos or files"):
        pse("undo_import", None, event.batch_id)
    pse("undo_import", None, event.batch_id, "--delete-work")
    assert not Event.objects.exists()
    assert imported.upload.state == "undone"


def test_a_stored_event_loses_what_it_had_from_an_undone_report(cast, browser, file, term):
    stored = file("ST13", harm="mild")
    tags = stored.term_ids()
    text = f"id,narrative,unit,harm,duplicate_of,Safety target\n1,Fell,Alder,severe,{stored.reference},ST19\n"
    done = BrowserImport(browser(cast.officer), text).run()
    linked = Event.objects.get(pk=stored.pk)
    assert linked.harm == "severe"
    assert term("ST19").pk in linked.term_ids()
    done.undo()
    unlinked = Event.objects.get()
    assert unlinked.harm == "mild"
    assert unlinked.term_ids() == tags
