"""Redaction reaches all that was written about an event, and shows nothing that is kept from the officer."""

from pse_reporting.accounts.models import today
from pse_reporting.audit.models import Detail
from pse_reporting.events.models import Event, Lesson, Message, Report
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.reviews.triage.grading import grade_harm
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.messaging import add_note, tell_outcome, write_to_reporter
from tests.apps.helpers import remove_name
from tests.apps.web.redaction.page import RedactionPage


def test_messages_notes_deadlines_and_grading_reasons_lose_the_name(cast, file):
    event = file(narrative="Ngata fell.", harm="mild", name="A colleague")
    write_to_reporter(author=cast.officer, event=event, text="How is Ngata?")
    add_note(author=cast.manager, event=event, text="Saw Ngata.")
    rule = DeadlineRule.objects.create(name="Tell", kind=DeadlineRule.Kind.DISCLOSURE, days=1)
    deadline = event.deadlines.create(rule=rule, due_on=today())
    record_deadline(user=cast.officer, deadline=deadline, done_on=today(), note="Told Ngata.")
    with handling(cast.officer, event):
        grade_harm(cast.officer, event, "moderate", "Ngata broke a hip.", is_officer=True)

    remove_name(cast.officer, event, "Ngata")

    assert event.report.messages.get(officers_only=True, kind="update").text == "How is [removed]?"
    assert event.report.messages.get(kind="regraded").text.endswith("[removed] broke a hip.")
    assert event.notes.get().text == "Saw [removed]."
    assert event.deadlines.get().note == "Told [removed]."
    assert not Detail.objects.filter(text__contains="Ngata").exists()


def test_an_outcome_that_another_events_reporter_received_loses_the_name(cast, file):
    event = file(narrative="Ngata fell.")
    other = file()
    tell_outcome(cast.officer, [event, other], "Ngata has a low bed.")
    remove_name(cast.officer, event, "Ngata")
    assert Message.objects.get(report__event=other).text == "[removed] has a low bed."


def test_an_outcome_that_draws_on_a_kept_event_is_not_shown(cast, file, browser):
    event = file(narrative="Ngata fell.")
    kept = file()
    tell_outcome(cast.officer, [event, kept], "Ngata was pushed.")
    kept.excluded.add(cast.officer)
    page = RedactionPage(browser(cast.officer), event, "Ngata")
    assert "pushed" not in page.text
    assert kept.reference not in page.text


def test_a_lesson_does_not_give_away_a_kept_event_that_it_also_covers(cast, file, publish, browser):
    event = file()
    kept = file()
    publish("ST13", events=[event, kept], title="Beds for Ngata")
    kept.excluded.add(cast.officer)
    page = RedactionPage(browser(cast.officer), event, "Ngata")
    assert "Beds for Ngata" in page.offered.values()
    assert kept.reference not in page.text


def test_a_linked_report_at_another_site_is_not_shown_but_loses_the_name(cast, file, units, browser):
    event = file(narrative="Ngata fell.")
    linked = file(narrative="Ngata arrived bruised.", unit=units.larch)
    Event.objects.filter(pk=linked.pk).update(duplicate_of=event)
    page = RedactionPage(browser(cast.officer), event, "Ngata")
    assert "bruised" not in page.text
    assert linked.reference not in page.text
    page.remove()
    assert Report.objects.get(event=linked).narrative == "[removed] arrived bruised."


def test_an_unpublished_lesson_on_only_that_other_sites_report_is_not_shown(
    cast, file, units, publish, browser
):
    event = file()
    linked = file(unit=units.larch)
    Event.objects.filter(pk=linked.pk).update(duplicate_of=event)
    publish("ST13", title="Beds for Ngata", published=False)
    Lesson.objects.get().events.add(linked)
    assert not RedactionPage(browser(cast.officer), event, "Ngata").offered
