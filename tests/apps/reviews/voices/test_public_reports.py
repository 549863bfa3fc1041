"""What patients and families tell goes to the officers, who answer them."""

import uuid
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from pse_reporting.accounts.models import SpecialistTeam, today
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Contact, Event, Report, Reporter
from pse_reporting.events.public_reports import answers_owed, file_public_report
from pse_reporting.events.routes.models import Referral
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.briefings.huddles import huddle
from pse_reporting.privacy.redaction import look_for, redact
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import Then, move_on
from pse_reporting.reviews.voices.answering import pass_to_the_ward, record_answer
from tests.apps.pages import forms_on

STORY = "My mother fell out of bed in the night and lay on the floor."
PHONE = "07700 900461"
BY_PHONE = {"way": "phone", "details": PHONE, "name": "Odile Varga"}
FORM = "/report/public/"


@pytest.fixture
def event(cast, units):
    report = Report(narrative=STORY, unit=units.alder, told_by="family")
    return file_public_report(key=uuid.uuid4(), report=report, **BY_PHONE).report.event


def public_form(client):
    return next(form for form in forms_on(client.get(FORM)) if "narrative" in form.fields)


def test_one_answer_is_enough_and_nobody_signed_in_is_recorded(browser, cast):
    client = browser(cast.nurse)
    entries = Entry.objects.count()
    public_form(client).send(client, "Send", narrative=STORY)
    report = Report.objects.get()
    assert report.told_by == "other"
    assert report.filed_at is None
    assert not Reporter.objects.exists()
    assert Entry.objects.count() == entries
    assert cast.nurse.name not in client.text("/report/receipt/")


def test_the_staff_form_links_to_it(browser, cast):
    assert f'href="{FORM}"' in browser().text("/report/")


def test_sent_twice_it_is_filed_once(browser, cast):
    client = browser()
    form = public_form(client)
    for _ in range(2):
        assert form.send(client, "Send", narrative=STORY, **BY_PHONE).status_code == 302
    assert Contact.objects.count() == Event.objects.count() == 1


def test_sent_again_with_another_number_it_says_that_the_first_arrived(browser, cast):
    client = browser()
    form = public_form(client)
    form.send(client, "Send", narrative=STORY, **BY_PHONE)
    again = form.send(client, "Send", narrative=STORY, way="phone", details="07700 900999")
    assert "An earlier version did arrive" in again.content.decode()
    assert Contact.objects.get().details == PHONE


@pytest.mark.parametrize(
    ("contact", "advice"),
    [
        ({"way": "phone"}, "Give your phone number"),
        ({"way": "email", "details": PHONE}, "Give your email address"),
        ({"way": "post", "details": "x" * 501}, "at most 500"),
        ({"details": PHONE}, "Choose how we should answer"),
    ],
)
def test_unusable_contact_details_are_explained_and_nothing_is_lost(browser, cast, contact, advice):
    client = browser()
    page = public_form(client).send(client, "Send", narrative=STORY, **contact).content.decode()
    assert advice in page
    assert STORY in page
    assert not Event.objects.exists()


def test_a_flood_is_throttled_and_keeps_its_words(browser, cast, settings):
    settings.FILINGS_AN_HOUR = 1
    client = browser()
    public_form(client).send(client, "Send", narrative="First")
    refused = public_form(client).send(client, "Send", narrative=STORY)
    assert refused.status_code == 429
    assert STORY in refused.content.decode()


def test_a_stale_form_keeps_its_words(browser, cast):
    refused = browser(enforce_csrf_checks=True).post(FORM, {"narrative": STORY})
    assert STORY in refused.content.decode()
    assert not Event.objects.exists()


def test_after_finishing_back_shows_the_next_person_nothing(browser, cast):
    client = browser()
    form = public_form(client)
    form.send(client, "Send", narrative=STORY, **BY_PHONE)
    client.post(reverse("sign-out"))
    assert form.send(client, "Send", narrative=STORY, **BY_PHONE)["Location"] == FORM
    assert form.send(client, "Send", narrative=STORY, way="email")["Location"] == FORM
    assert STORY not in client.text("/report/receipt/")


def test_the_receipt_shows_no_staff_lessons(browser, api, file, publish):
    publish("ST13", title="Low beds")
    client = browser()
    public_form(client).send(client, "Send", narrative="Low beds. People fell.", **BY_PHONE)
    receipt = client.text("/report/receipt/")
    assert "You asked for an answer by phone" in receipt
    assert "lesson" not in receipt.lower()
    filed = api().post("/api/v1/public-reports/", {"narrative": "Low beds. People fell."})
    assert filed.status_code == 201
    assert filed.data["lessons"] == filed.data["general_advice"] == []


def test_it_reaches_officers_and_no_manager_team_or_huddle(event, cast, units):
    team = SpecialistTeam.objects.create(name="Falls")
    cast.nurse.specialist_teams.add(team)
    Referral.objects.create(event=event, team=team, sent_on=today())
    route_events()
    assert list(inbox_of(cast.officer)) == [event]
    assert not visible_to(cast.manager, uncounted=True)
    assert not visible_to(cast.nurse, uncounted=True)
    assert not cast.manager.notices.exists()
    assert huddle(cast.officer, units.alder).events.count == 0


def test_once_passed_on_the_ward_reads_the_words_and_never_the_contact(event, cast, browser, api):
    add_to_report(report=event.report, text=f"Ring {PHONE} after six.")
    record_answer(officer=cast.officer, event=event, answered_on=None, answer=f"Tried {PHONE}")
    pass_to_the_ward(officer=cast.officer, event=event)
    assert list(inbox_of(cast.manager)) == [event]
    assert cast.manager.notices.count() == 1
    manager = browser(cast.manager)
    pages = [
        manager.every_tab(event),
        manager.text(reverse("triage", args=[event.pk])),
        manager.text(reverse("export")),
        api(cast.manager).get(f"/api/v1/events/{event.pk}/").content.decode(),
    ]
    for page in pages:
        assert STORY in page
        assert PHONE not in page
        assert "Varga" not in page
    assert api(cast.manager).get(f"/api/v1/events/{event.pk}/contact/").status_code == 403


def test_only_an_officer_passes_it_on_and_never_a_staff_report(event, file, cast):
    with pytest.raises(PermissionDenied):
        pass_to_the_ward(officer=cast.manager, event=event)
    with pytest.raises(ValidationError, match="did not come from a patient"):
        pass_to_the_ward(officer=cast.officer, event=file(officers_only=True))


def test_an_answer_is_owed_until_it_is_recorded_even_after_closing(event, cast, browser):
    move_on(user=cast.officer, event=event, then=Then.CLOSE)
    officer = browser(cast.officer)
    assert 'Answers owed <span class="count tone-warning">1<' in officer.text(reverse("inbox"))
    assert STORY in officer.text(reverse("answers-owed"))
    assert PHONE in officer.text(reverse("event", args=[event.pk]))
    assert not answers_owed(cast.south_officer)
    step = forms_on(officer.get(f"/events/{event.pk}/answer/"))[-1]
    step.send(officer, "Save", answered_on=today(), answer="Rang her, and said sorry.")
    assert not answers_owed(cast.officer)
    assert Contact.objects.get().answered_by == cast.officer


@pytest.mark.parametrize("days", [-1, 1])
def test_an_answer_is_dated_between_the_report_and_today(event, cast, days):
    with pytest.raises(ValidationError):
        record_answer(officer=cast.officer, event=event, answered_on=today() + timedelta(days=days))
    assert answers_owed(cast.officer)


def test_the_api_lists_and_records_answers(event, cast, api):
    officer = api(cast.officer)
    assert officer.get("/api/v1/answers-owed/").data["results"][0]["details"] == PHONE
    officer.post(f"/api/v1/events/{event.pk}/contact/", {"answered_on": today()})
    assert officer.get("/api/v1/answers-owed/").data["count"] == 0


def test_contact_details_are_in_no_export(event, pse):
    exported = pse("export_reports")
    assert STORY in exported
    assert PHONE not in exported
    assert "Varga" not in exported


def test_redaction_reaches_the_contact_details(event, cast):
    phrases = ["Odile Varga", PHONE]
    places = look_for(officer=cast.officer, event=event, phrases=phrases).places
    ticked = [occurrence.key for place in places for occurrence in place.occurrences]
    redact(officer=cast.officer, event=event, phrases=phrases, ticked=ticked, reason="She asked")
    assert list(Contact.objects.values_list("name", "details")) == [("[removed]", "[removed]")]
