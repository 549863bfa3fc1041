"""People on the report form, at triage and in the API, and a patient's other events."""

import uuid

import pytest

from pse_reporting.events.models import Event
from pse_reporting.reviews.triage.actions import correct_person, link_duplicate
from tests.apps.helpers import remove_name
from tests.apps.pages import form_with, press

ANOTHER = {"other_role": "staff", "other_psychological_harm": "moderate"}


def send_report(client, **answers):
    return client.post("/report/", {"narrative": "An assault", "key": uuid.uuid4(), **answers}, follow=True)


def test_a_reporter_adds_another_person_and_sees_them_on_the_receipt(units, browser):
    receipt = send_report(browser(), affected="patient", harm="none", **ANOTHER)
    assert Event.objects.get().harm == "moderate"
    assert "Member of staff. Psychological harm: Moderate harm" in receipt.text


def test_another_persons_harm_is_not_dropped_for_want_of_a_role(units, browser):
    page = send_report(browser(), other_physical_harm="severe")
    assert "Say whether the other person is" in page.text
    assert not Event.objects.exists()


def test_a_report_sent_again_with_another_person_is_not_taken_for_the_same(units, api):
    report = {"narrative": "An assault", "key": str(uuid.uuid4())}
    api().post("/api/v1/reports/", report)
    resent = api().post("/api/v1/reports/", {**report, "other_people": [{"role": "staff"}]})
    assert "An earlier version did arrive" in resent.text


def test_a_mistyped_key_of_another_person_is_refused(units, api):
    report = {"narrative": "An assault", "other_people": [{"role": "staff", "harm": "severe"}]}
    assert api().post("/api/v1/reports/", report).status_code == 400


def test_the_reporter_never_sees_a_correction(cast, assault, browser):
    event, _, staff = assault()
    correct_person(user=cast.officer, person=staff, changes={"reference": "S900"})
    assert "S900" not in browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")


def test_a_person_added_from_triage_leads_back_there(cast, file, browser):
    event = file(affected="patient", harm="none")
    client = browser(cast.manager)
    page = client.get(f"/events/{event.pk}/people/new/?triage")
    triage = client.get(press(client, "Add them", page, role="staff", physical_harm="mild")["Location"])
    assert triage.resolver_match.view_name == "triage"
    press(client, "Close, and next", triage)
    event.refresh_from_db()
    assert (event.harm, event.status) == ("mild", "closed")


def test_a_stale_form_does_not_undo_a_correction(cast, assault, browser):
    event, patient, _ = assault()
    client = browser(cast.manager)
    stale = form_with("Save", client.get(f"/events/{event.pk}/people/{patient.pk}/"))
    correct_person(user=cast.officer, person=patient, changes={"physical_harm": "severe"}, reason="X-ray")
    press(client, "Save", stale.send(client, "Save", sex="female"))
    patient.refresh_from_db()
    assert (patient.physical_harm, patient.sex) == ("severe", "female")


def test_harm_and_affected_still_change_an_event_with_one_person(cast, file, api):
    event = file(affected="patient", harm="mild")
    changes = {"harm": "moderate", "affected": "visitor", "reason": "X-ray"}
    (person,) = api(cast.officer).patch(f"/api/v1/events/{event.pk}/", changes).json()["people"]
    assert (person["role"], person["physical_harm"]) == ("visitor", "moderate")


@pytest.mark.parametrize("change", [{"harm": "none"}, {"affected": "visitor"}])
def test_they_are_refused_for_an_event_with_several(cast, assault, api, change):
    event, _, _ = assault()
    response = api(cast.officer).patch(f"/api/v1/events/{event.pk}/", {**change, "reason": "X-ray"})
    assert response.status_code == 400
    assert "has several people" in response.text


def test_the_api_adds_corrects_and_removes_a_person(cast, file, api):
    event = file(harm="none")
    client = api(cast.officer)
    people = f"/api/v1/events/{event.pk}/people/"
    added = client.post(people, {"role": "staff", "physical_harm": "mild"}).json()
    assert client.patch(f"{people}{added['id']}/", {"days_off_work": 9}).json()["absence_may_be_reportable"]
    client.post(f"{people}{added['id']}/remove/", {"reason": "Another event"})
    assert len(client.get(people).json()) == 1


def test_an_event_is_found_by_any_of_its_people(cast, assault, api):
    _, _, staff = assault()
    correct_person(user=cast.officer, person=staff, changes={"reference": "S900"})
    for query in ("affected=staff", "affected=patient", "q=s900"):
        assert api(cast.officer).get(f"/api/v1/events/?{query}").json()["count"] == 1


def other_events(client, event):
    answer = client.get(f"/api/v1/events/{event.pk}/people/{event.people.first().pk}/events/").json()
    return [other["id"] for other in answer["results"]]


def test_a_patients_other_events_are_only_those_that_the_officer_may_see(cast, units, file, api, browser):
    event = file(patient_reference="AB 123")
    seen = file(patient_reference="ab-123", unit=units.birch)
    file(patient_reference="AB123", unit=units.larch)
    file(patient_reference="AB123").excluded.add(cast.officer)
    file(patient_reference="AB124")
    assert other_events(api(cast.officer), event) == [seen.pk]
    assert "has 1 other event\n" in browser(cast.officer).text(f"/events/{event.pk}/")


def test_linked_reports_count_as_their_event(cast, file, api):
    event, own_report, other_report = (file(patient_reference="P1") for _ in range(3))
    other = file()
    link_duplicate(officer=cast.officer, duplicate=own_report, original=event)
    link_duplicate(officer=cast.officer, duplicate=other_report, original=other)
    assert other_events(api(cast.officer), event) == [other.pk]


def test_a_manager_does_not_learn_of_a_patients_other_events(cast, file, browser):
    file(patient_reference="P1")
    event = file(patient_reference="P1")
    assert "This patient has" not in browser(cast.manager).text(f"/events/{event.pk}/")


@pytest.mark.parametrize("reference", ["N/A", "unknown", "0000", "[removed]"])
def test_what_is_no_reference_joins_no_events(cast, file, api, reference):
    file(patient_reference=reference)
    assert other_events(api(cast.officer), file(patient_reference=reference)) == []


def test_a_redacted_reference_leaves_the_person_and_the_history(cast, file, browser):
    event = file(patient_reference="ZX4471")
    correct_person(user=cast.officer, person=event.people.get(), changes={"sex": "male"})
    remove_name(cast.officer, event, "ZX4471")
    assert event.people.get().reference == "[removed]"
    assert "ZX4471" not in browser(cast.officer).every_tab(event)
