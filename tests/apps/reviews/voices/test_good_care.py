"""Good care is handled like an event, passed to the team, and counted nowhere."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.editing import EditConflictError, NothingChangedError
from pse_reporting.events.models import Status
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.briefings.huddles import huddle
from pse_reporting.matching.search.lesson_matching import answer_to
from pse_reporting.matching.search.similar import Options, similar_to_event
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.updating import Then, move_on, update_event
from pse_reporting.reviews.voices.thanking import PASSED_ON, count_as_an_event, pass_on_thanks
from tests.apps.pages import forms_on

PRAISE = "Amara stayed on after her shift to sit with a frightened patient."


@pytest.fixture
def praise(file, cast):
    def file_praise(*codes, narrative=PRAISE, **answers):
        return file(*codes, kind="good_care", narrative=narrative, **answers)

    return file_praise


def precedents_of(user, event):
    return similar_to_event(user, event, Options()).events


def test_good_care_is_listed_only_when_it_is_asked_for(praise, file, cast):
    good_care = praise()
    incident = file()
    assert list(Selection().events_for(cast.officer)) == [incident]
    assert list(Selection(not_kinds=("near_miss",)).events_for(cast.officer)) == [incident]
    assert list(Selection(kinds=("good_care",)).events_for(cast.manager)) == [good_care]
    assert not Selection(uncounted=True).events_for(cast.officer)


def test_good_care_is_no_precedent_and_gets_none(praise, file, cast, publish):
    publish("ST13")
    good_care = praise("ST13")
    first = file("ST13")
    second = file("ST13")
    assert precedents_of(cast.officer, second) == [first]
    assert precedents_of(cast.officer, good_care) == []
    assert answer_to(first.report).lessons
    assert not answer_to(good_care.report).lessons


def test_a_corrected_kind_moves_it_out_of_the_precedents_and_back(file, cast):
    first = file("ST13")
    second = file("ST13")
    assert precedents_of(cast.officer, second) == [first]
    update_event(user=cast.officer, event=first, changes={"kind": "good_care"})
    assert precedents_of(cast.officer, second) == []
    update_event(user=cast.officer, event=first, changes={"kind": "incident"})
    assert precedents_of(cast.officer, second) == [first]


def test_the_manager_is_told_once_and_has_no_deadline(praise, cast):
    add_starter_rules(OPERATOR)
    event = praise()
    route_events()
    move_on(user=cast.manager, event=event, then=Then.KEEP)
    route_events()
    assert [notice.text for notice in cast.manager.notices.all()] == ["Someone has told us of good care."]
    assert list(inbox_of(cast.manager)) == [event]
    assert not inbox_of(cast.officer)
    assert not event.deadlines.exists()


def test_passing_thanks_on_closes_it_and_tells_the_reporter_once(praise, cast):
    event = praise()
    pass_on_thanks(user=cast.manager, event=event, words="Well done")
    pass_on_thanks(user=cast.manager, event=event, words="Very well done")
    with pytest.raises(NothingChangedError):
        pass_on_thanks(user=cast.manager, event=event, words="Very well done")
    assert event.status == Status.CLOSED
    assert [message.text for message in event.report.messages.all()] == [PASSED_ON]


def test_thanks_from_a_stale_page_overwrite_nothing(praise, cast):
    event = praise()
    shown = event.version
    pass_on_thanks(user=cast.officer, event=event, words="First")
    with pytest.raises(EditConflictError):
        pass_on_thanks(user=cast.manager, event=event, words="Second", version=shown)


def test_the_huddle_hears_it_once_it_is_read_and_never_counts_it(praise, cast, units):
    event = praise()
    assert not huddle(cast.manager, units.alder).good_care
    move_on(user=cast.manager, event=event, then=Then.KEEP)
    briefing = huddle(cast.manager, units.alder)
    assert list(briefing.good_care) == [event]
    assert briefing.events.count == briefing.good_catches.count == 0
    pass_on_thanks(user=cast.manager, event=event, in_huddle=False)
    assert not huddle(cast.manager, units.alder).good_care


@pytest.mark.parametrize(
    "answers",
    [
        {"harm": "mild"},
        {"harm": "severe"},
        {"narrative": "Quick work by Tom after the patient fractured her hip."},
        {"narrative": "Tom did well to raise a safeguarding concern about neglect."},
    ],
)
def test_good_care_that_tells_of_more_reaches_an_officer(praise, cast, answers):
    event = praise(**answers)
    route_events()
    assert list(inbox_of(cast.officer)) == [event]
    assert cast.officer.notices.exists()
    with pytest.raises(ValidationError, match="officer must see it first"):
        pass_on_thanks(user=cast.manager, event=event)


def test_a_managers_grade_of_harm_sends_it_to_an_officer(praise, cast):
    event = praise()
    pass_on_thanks(user=cast.manager, event=event)
    update_event(user=cast.manager, event=event, changes={"harm": "mild"})
    assert list(inbox_of(cast.officer)) == [event]


def test_serious_harm_cannot_end_as_good_care(praise, file, cast):
    with pytest.raises(ValidationError, match="moderate harm or worse"):
        move_on(user=cast.officer, event=praise(harm="moderate"), then=Then.CLOSE)
    with pytest.raises(ValidationError, match="moderate harm or worse"):
        update_event(user=cast.officer, event=file(harm="moderate"), changes={"kind": "good_care"})


def test_a_manager_who_finds_an_incident_in_it_sends_it_to_an_officer(praise, cast):
    add_starter_rules(OPERATOR)
    event = praise()
    pass_on_thanks(user=cast.manager, event=event)
    count_as_an_event(user=cast.manager, event=event, kind="near_miss")
    assert list(visible_to(cast.officer)) == [event]
    assert list(inbox_of(cast.officer)) == [event]
    assert event.deadlines.exists()


def test_an_officers_correction_opens_closed_good_care_again(praise, cast):
    event = praise()
    pass_on_thanks(user=cast.manager, event=event)
    update_event(user=cast.officer, event=event, changes={"kind": "incident"})
    assert event.status == Status.NEW


def test_no_incident_is_hidden_by_a_link_to_good_care(praise, file, cast):
    original = file()
    with pytest.raises(ValidationError, match="never linked"):
        link_duplicate(officer=cast.officer, duplicate=original, original=praise())
    link_duplicate(officer=cast.officer, duplicate=file(), original=original)
    with pytest.raises(ValidationError, match="Undo the link"):
        update_event(user=cast.officer, event=original, changes={"kind": "good_care"})


def test_the_short_form_leads_to_a_receipt_and_the_huddle(browser, cast, units):
    nurse = browser()
    form = next(form for form in forms_on(nurse.get("/report/?form=good_care")) if "narrative" in form.fields)
    assert "harm" not in form.fields
    assert "What went well?" in form.send(nurse, "Send report").content.decode()
    form.send(nurse, "Send report", narrative=PRAISE, unit=units.alder.pk, occurred_on=today())
    receipt = nurse.text("/report/receipt/")
    assert "about good care" in receipt
    assert "lesson" not in receipt.lower()

    manager = browser(cast.manager)
    event = inbox_of(cast.manager).get()
    assert "Has this happened before?" not in manager.text(f"/events/{event.pk}/")
    step = forms_on(manager.get(f"/events/{event.pk}/thanks/"))[-1]
    step.send(manager, "Pass it on, and close it", words="Proud of you all")
    briefing = manager.text(reverse("huddle", args=[units.alder.pk]))
    assert PRAISE in briefing
    assert "Proud of you all" in briefing


def test_the_api_passes_thanks_on_and_corrects_the_kind(praise, api, cast):
    event = praise()
    manager = api(cast.manager)
    assert manager.post(f"/api/v1/events/{event.pk}/thanks/", {"words": "Bravo"}).data["words"] == "Bravo"
    assert manager.get(f"/api/v1/events/{event.pk}/fhir/").status_code == 400
    assert manager.get("/api/v1/events/").data["count"] == 0
    manager.post(f"/api/v1/events/{event.pk}/not-good-care/", {"counts_as": "incident"})
    assert manager.get("/api/v1/events/").data["count"] == 1


def test_its_page_offers_no_review_and_loads_no_script_for_similar_cases(praise, cast, browser):
    page = browser(cast.manager).text(f"/events/{praise().pk}/")
    assert "Choose the response" not in page
    assert "ranking" not in page
