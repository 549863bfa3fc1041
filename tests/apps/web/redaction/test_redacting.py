"""The redaction page: look, tick, remove, and be told what went and what is left."""

import pytest

from pse_reporting.audit.models import Detail, Entry
from pse_reporting.events.models import Attachment, Event, Note, Report
from pse_reporting.exchange.imports.uploads import open_sheet, start_upload
from pse_reporting.exchange.models import Upload
from pse_reporting.matching.models import Mention
from pse_reporting.reviews.models import Review, SavedFilter
from tests.apps.helpers import planned, remove_name
from tests.apps.web.redaction.page import RedactionPage


@pytest.fixture
def look(cast, browser):
    return lambda event, phrases: RedactionPage(browser(cast.officer), event, phrases)


def narrative_of(event):
    return Report.objects.get(event=event).narrative


def test_each_part_of_a_name_is_offered_and_the_likely_ones_go(file, look):
    event = file(narrative="Mark Hill fell. Mr Hill has a mark. Nurse Li told Mark.")
    page = look(event, "Mark Hill\nWei Li")
    assert len(page.offered) == 5
    assert len(page.ticked) == 4
    page.remove()
    assert narrative_of(event) == "[removed] fell. Mr [removed] has a mark. Nurse [removed] told [removed]."


def test_the_page_says_what_went_and_what_is_left(file, look):
    event = file(narrative="Ngata fell.", prevention="Ask Ngata.")
    page = look(event, "Ngata")
    page.remove(page.ticked[:1])
    assert "Removed for good Report: “Ngata”" in page.text
    assert list(page.offered.values()) == ["Ask Ngata."]
    assert not page.ticked


def test_a_title_stays_and_so_does_a_waiting_import_that_has_it(cast, file, look):
    data = b"id,narrative\n1,Mrs Jones fell\n"
    start_upload(user=cast.admin, name="log.csv", data=data, sheet=open_sheet(data))
    event = file(narrative="Mrs Ngata and Mrs Jones fell.")
    page = look(event, "Mrs Ngata")
    page.remove()
    assert narrative_of(event) == "Mrs [removed] and Mrs Jones fell."
    assert Upload.objects.exists()
    assert "waiting to be imported" not in page.text


def test_a_waiting_import_with_the_name_is_pointed_out_and_kept(cast, file, look):
    data = b"id,narrative\n1,NGATA fell\n"
    start_upload(user=cast.admin, name="log.csv", data=data, sheet=open_sheet(data))
    page = look(file(narrative="Ngata fell."), "Ngata")
    page.remove()
    assert "Ask Admin Person to discard the file" in page.text
    assert Upload.objects.exists()


def test_other_events_with_the_name_are_listed_within_the_officers_sight(file, units, look):
    other = file(narrative="MÜLLER fell again.")
    elsewhere = file(narrative="Müller went south.", unit=units.larch)
    page = look(file(narrative="Müller fell."), "Müller")
    page.remove()
    assert f"MÜLLER fell again. Look in {other.reference}" in page.text
    assert elsewhere.reference not in page.text
    assert narrative_of(other) == "MÜLLER fell again."


def test_events_with_the_whole_name_come_before_those_with_a_part(file, look):
    part = file(narrative="John helped.")
    whole = file(narrative="John Ngata fell again.")
    page = look(file(narrative="John Ngata fell."), "John Ngata")
    assert page.text.index(whole.reference) < page.text.index(part.reference)


def test_neither_looking_nor_the_reason_writes_the_name_into_the_audit_log(file, look):
    event = file(narrative="Ngata fell.")
    look(event, "Ngata").remove(reason="It named NGATA")
    assert "Nothing in this event" in look(event, "Ngata").text
    assert "ngata" not in str([*Detail.objects.values(), *Entry.objects.values()]).lower()
    assert Entry.objects.filter(verb="event.checked_for_a_name").exists()


def test_other_peoples_searches_are_counted_but_not_shown(cast, file, browser, look):
    browser(cast.south_officer).get("/events/", {"q": "Müller overdose"})
    saved = SavedFilter.objects.create(user=cast.manager, name="Mine", query="q=M%C3%BCller&harm=mild")
    page = look(file(narrative="Müller fell."), "Müller")
    assert "Logged search or change: Müller (1 time)" in page.offered.values()
    assert "overdose" not in page.text
    page.remove()
    saved.refresh_from_db()
    assert saved.query == "q=%5Bremoved%5D&harm=mild"
    assert Detail.objects.get(entry__verb="searched").text == "q: [removed] overdose"


def test_a_tick_never_lands_on_text_that_changed_meanwhile(cast, file, look):
    event = file(narrative="Ngata fell.")
    note = Note.objects.create(event=event, author=cast.officer, text="Rang Ngata.")
    page = look(event, "Ngata")
    Note.objects.update(text="Rang Ngata's son.")
    page.remove()
    note.refresh_from_db()
    assert "changed since you looked" in page.text
    assert narrative_of(event) == "Ngata fell."
    assert note.text == "Rang Ngata's son."


def test_sending_the_form_twice_removes_once(file, look):
    page = look(file(narrative="Ngata fell."), "Ngata")
    ticked = page.ticked
    page.remove(ticked)
    page.remove(ticked)
    assert "removed already" in page.text
    assert Entry.objects.filter(verb="event.redacted").count() == 1


def test_with_nothing_ticked_no_success_is_claimed(file, look):
    page = look(file(narrative="Ngata fell."), "Ngata")
    page.remove([])
    assert "Nothing was removed" in page.text
    assert "Removed for good" not in page.text


def test_a_missing_reason_keeps_the_ticks(file, look):
    page = look(file(narrative="Ngata fell. Ngata rose."), "Ngata")
    chosen = page.ticked[1:]
    page.remove(chosen, reason="")
    assert "Say why." in page.text
    assert page.ticked == chosen


def test_a_file_can_be_removed_without_any_words(cast, file, browser):
    event = file()
    photo = event.report.attachments.create(content_type="image/png", data=b"A face")
    form = {"attachments": photo.pk, "reason": "A face", "remove": "1"}
    assert "1 file" in browser(cast.officer).post(f"/events/{event.pk}/redact/", form).text
    assert not Attachment.objects.exists()


def test_a_review_that_the_officer_cannot_open_is_not_shown_but_loses_the_name(cast, file, term, units, look):
    event = file(narrative="Ngata fell.")
    planned(cast, event, term).review.events.add(file(unit=units.larch))
    Review.objects.update(findings="Ngata was pushed.")
    page = look(event, "Ngata")
    assert "pushed" not in page.text
    page.remove()
    assert Review.objects.get().findings == "[removed] was pushed."


def test_a_review_that_also_covers_a_held_event_is_left_as_it_is(cast, file, term, look):
    event = file(narrative="Ngata fell.")
    held = file()
    planned(cast, event, term).review.events.add(held)
    Review.objects.update(findings="Ngata slid.")
    Event.objects.filter(pk=held.pk).update(legal_hold="Inquest")
    page = look(event, "Ngata")
    page.remove()
    assert "A legal hold covers this" in page.text
    assert Review.objects.get().findings == "Ngata slid."


def test_a_name_that_was_taken_for_a_drug_goes_and_other_mentions_stay(cast, file):
    event = file(narrative="Ngata had insulin.")
    for word in ("Ngata", "insulin"):
        event.mentions.create(kind="drug", name=word.lower(), words=word, assertion="affirmed", verdict=True)
    remove_name(cast.officer, event, "Ngata")
    assert [mention.name for mention in Mention.objects.all()] == ["insulin"]
