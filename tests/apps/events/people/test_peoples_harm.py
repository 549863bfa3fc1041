"""An event's harm is the worst of its people's, and a change to theirs is a regrade."""

import random
from contextlib import suppress

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.events.harm import harm_of, own_grade
from pse_reporting.events.models import Event, Harm, Person, PersonRole
from pse_reporting.events.people.grades import harm_of_people
from pse_reporting.events.people.queries import harmed_patients
from pse_reporting.reviews.triage.actions import (
    accept_lower_grade,
    add_person,
    correct_person,
    link_duplicate,
    remove_person,
    update_event,
)
from pse_reporting.reviews.triage.queries import awaits_acknowledgement, inbox_of


def correct(user, person, reason="Seen again", **changes):
    correct_person(user=user, person=person, changes=changes, reason=reason)
    return Event.objects.get(pk=person.event_id)


def owes_candour(event):
    return event.deadlines.filter(rule__kind="disclosure").exists()


def notices_of(user):
    return " ".join(user.notices.values_list("text", flat=True))


def test_a_report_becomes_its_first_person(file):
    person = file(affected="patient", harm="mild", patient_reference="P1").people.get()
    assert (person.role, person.reference, person.physical_harm) == ("patient", "P1", "mild")


@pytest.mark.parametrize("answers", [{}, {"affected": "nobody", "harm": "none"}])
def test_a_report_that_tells_of_no_one_has_no_person(file, answers):
    assert not file(**answers).people.exists()


def test_a_patient_named_in_a_report_of_harm_to_staff_is_not_that_person(file):
    assert file(affected="staff", patient_reference="P1").people.get().reference == ""


def test_a_second_persons_serious_harm_alerts_at_filing(assault):
    event, _, _ = assault(patient="none", staff="severe")
    assert event.harm == "severe"
    assert awaits_acknowledgement(event)


def test_no_harm_to_one_does_not_settle_anothers_unknown_harm(assault):
    event, _, _ = assault(patient="unknown", staff="none")
    assert event.harm == "unknown"


def test_raising_a_persons_harm_alerts_starts_candour_and_tells_the_reporter(cast, assault):
    _, patient, _ = assault()
    event = correct(cast.manager, patient, psychological_harm="severe")
    assert event.harm == "severe"
    assert awaits_acknowledgement(event)
    assert owes_candour(event)
    assert event.report.messages.get(kind="regraded").text == "From “Mild harm” to “Severe harm”. Seen again"


def test_only_a_patients_harm_starts_candour(cast, assault):
    event, patient, _ = assault(staff="severe")
    assert not owes_candour(event)
    assert owes_candour(correct(cast.officer, patient, physical_harm="moderate"))


def test_changing_a_persons_grade_needs_a_reason(cast, assault):
    _, patient, _ = assault(staff="severe")
    with pytest.raises(ValidationError, match="Say why"):
        correct(cast.officer, patient, reason="", physical_harm="none")


def test_a_managers_lowering_waits_for_an_officer(cast, assault):
    _, patient, _ = assault(patient="severe")
    event = correct(cast.manager, patient, physical_harm="mild")
    assert (event.harm, event.unaccepted_harm) == ("mild", "severe")
    assert harmed_patients(event) == [patient]
    accept_lower_grade(officer=cast.officer, event=event)
    assert harmed_patients(event) == []


def test_a_lowering_waits_even_behind_someone_elses_worse_harm(cast, assault):
    _, patient, _ = assault(patient="moderate", staff="severe")
    event = correct(cast.manager, patient, physical_harm="mild")
    assert owes_candour(event)
    assert "graded a person's serious harm down" in notices_of(cast.officer)
    accept_lower_grade(officer=cast.officer, event=event)
    assert not owes_candour(event)


def test_an_officer_who_closes_it_accepts_a_persons_lower_grade(cast, assault):
    _, patient, _ = assault(patient="severe")
    event = correct(cast.manager, patient, physical_harm="mild")
    update_event(user=cast.officer, event=event, changes={"status": "closed"})
    assert harmed_patients(event) == []


def test_an_officers_change_to_one_person_does_not_accept_anothers_lower_grade(cast, assault):
    _, patient, staff = assault(patient="severe")
    correct(cast.manager, patient, physical_harm="none")
    assert correct(cast.officer, staff, physical_harm="moderate").unaccepted_harm == "severe"


def test_a_second_seriously_harmed_person_reopens_a_closed_event(cast, assault):
    event, patient, _ = assault(staff="severe")
    update_event(user=cast.officer, event=event, changes={"status": "closed"})
    assert correct(cast.manager, patient, physical_harm="moderate") in inbox_of(cast.officer)


@pytest.mark.parametrize("changes", [{"role": "visitor"}, {"reference": "P2"}])
def test_a_manager_cannot_change_who_someone_is(cast, assault, changes):
    _, patient, _ = assault()
    with pytest.raises(PermissionDenied):
        correct(cast.manager, patient, **changes)


def test_removing_the_worst_harmed_lowers_the_event(cast, assault):
    event, _, staff = assault(staff="severe")
    remove_person(officer=cast.officer, person=staff, reason="Another event")
    event.refresh_from_db()
    assert event.harm == "mild"


def test_the_only_person_cannot_be_removed(cast, file):
    with pytest.raises(ValidationError, match="only person"):
        remove_person(officer=cast.officer, person=file(harm="severe").people.get(), reason="Wrong")


def test_a_grade_for_the_event_goes_to_its_one_person_and_not_to_a_witness(cast, file):
    event = file(affected="patient", harm="mild")
    add_person(user=cast.manager, event=event, details={"role": "witness"})
    update_event(user=cast.manager, event=event, changes={"harm": "severe"}, reason="X-ray")
    assert [person.physical_harm for person in event.people.all()] == ["severe", ""]


def test_a_near_miss_keeps_its_grade_when_it_gains_a_witness(cast, file):
    event = file(affected="nobody", harm="none")
    add_person(user=cast.manager, event=event, details={"role": "witness"})
    assert (event.harm, event.affected) == ("none", "nobody")


def test_lowering_a_person_leaves_a_linked_reports_harm(cast, file):
    event = file(harm="severe")
    link_duplicate(officer=cast.officer, duplicate=file(harm="moderate"), original=event)
    event = correct(cast.officer, event.people.get(), physical_harm="mild")
    assert (event.harm, event.own_harm) == ("moderate", "mild")


@pytest.mark.parametrize(("reference", "patients"), [("p-1", 1), ("", 1), ("P2", 2)])
def test_a_patient_of_two_linked_reports_is_one_patient(cast, file, reference, patients):
    event = file(harm="moderate", patient_reference="P1")
    link_duplicate(
        officer=cast.officer, duplicate=file(harm="severe", patient_reference=reference), original=event
    )
    assert len(harmed_patients(event)) == patients


@pytest.mark.parametrize(("days", "is_flagged"), [(7, False), (8, True)])
def test_an_absence_of_more_than_seven_days_reaches_an_officer(cast, assault, browser, days, is_flagged):
    _, _, staff = assault()
    event = correct(cast.manager, staff, days_off_work=days)
    assert (event in inbox_of(cast.officer)) == is_flagged
    assert ("may be reportable" in browser(cast.manager).text(f"/events/{event.pk}/")) == is_flagged


@pytest.mark.parametrize("seed", range(2))
def test_harm_stays_the_worst_of_the_peoples_through_any_steps(cast, file, seed):
    chance = random.Random(seed)
    events = [file(harm="mild"), file(affected="staff", harm="moderate")]

    def take_a_step():
        user = chance.choice([cast.manager, cast.officer])
        event = chance.choice(events)
        person = chance.choice(Person.objects.filter(event=event))
        harm = chance.choice(["", *Harm.values])
        grade = {chance.choice(["physical_harm", "psychological_harm"]): harm}
        steps = [
            lambda: add_person(
                user=user, event=event, details={"role": chance.choice(PersonRole.values), **grade}
            ),
            lambda: correct(user, person, **grade),
            lambda: remove_person(officer=cast.officer, person=person, reason="Wrong"),
            lambda: update_event(user=user, event=event, changes={"harm": harm}, reason="Seen again"),
            lambda: link_duplicate(
                officer=cast.officer, duplicate=events[1], original=chance.choice([events[0], None])
            ),
        ]
        chance.choice(steps)()

    for _ in range(20):
        with suppress(ValidationError):
            take_a_step()
        for event in Event.objects.all():
            assert own_grade(event) == harm_of_people(event.people.all())
            assert event.harm == harm_of(event, list(event.duplicates.all()))


@pytest.mark.parametrize("is_the_linked_one", [False, True])
def test_serious_harm_reaches_an_officer_from_behind_another_reports_worse(cast, file, is_the_linked_one):
    mild = file(harm="mild", patient_reference="P1")
    severe = file(harm="severe", patient_reference="P2")
    event, linked = (severe, mild) if is_the_linked_one else (mild, severe)
    link_duplicate(officer=cast.officer, duplicate=linked, original=event)
    update_event(user=cast.officer, event=event, changes={"status": "closed"})
    correct(cast.manager, mild.people.get(), physical_harm="moderate")
    assert event in inbox_of(cast.officer)
    assert "Another person has come to serious harm" in notices_of(cast.officer)


def test_a_grade_for_the_event_does_not_lower_another_patient_of_a_linked_report(cast, file):
    event = file(harm="moderate", patient_reference="P1")
    link_duplicate(
        officer=cast.officer, duplicate=file(harm="severe", patient_reference="P2"), original=event
    )
    with pytest.raises(ValidationError, match="several people"):
        update_event(user=cast.officer, event=event, changes={"harm": "mild"}, reason="P1 is well")
    assert len(harmed_patients(event)) == 2


@pytest.mark.parametrize(("patient", "staff"), [("", "none"), ("unknown", "mild"), ("mild", "unknown")])
def test_a_manager_cannot_close_past_one_persons_ungraded_harm(cast, assault, patient, staff):
    event, *people = assault(patient=patient, staff=staff)
    with pytest.raises(ValidationError, match="each person"):
        update_event(user=cast.manager, event=event, changes={"status": "closed"})
    for person in people:
        correct(cast.manager, person, physical_harm="mild")
    assert update_event(user=cast.manager, event=event, changes={"status": "closed"})
