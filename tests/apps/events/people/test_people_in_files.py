"""People in imports, exports, FHIR and an upgraded database."""

import csv
import io
import json
from importlib import import_module

import pytest
from django.core.management import CommandError
from django.db import connection
from fhir.resources.R4B.adverseevent import AdverseEvent

from pse_reporting.events.models import Event, Person
from pse_reporting.exchange.exports.fhir import PERSON_EXTENSION, adverse_event
from pse_reporting.reviews.triage.actions import correct_person, link_duplicate, update_event


def everyone():
    people = Person.objects.order_by("event__reference", "pk")
    return [(person.event.reference, person.details(), person.unaccepted_harm) for person in people]


def file_of(**cells):
    text = io.StringIO()
    csv.writer(text).writerows([["id", "narrative", *cells], ["1", "Fell", *cells.values()]])
    return text.getvalue()


def import_in_place_of_all(pse, text):
    Event.objects.update(duplicate_of=None)
    Event.objects.all().delete()
    pse("import_reports", text)


def test_a_row_gives_its_persons_details(pse):
    cells = {
        "harm": "none",
        "psychological_harm": "moderate",
        "person_sex": "F",
        "person_age_band": "85 or over",
    }
    pse("import_reports", file_of(**cells))
    person = Person.objects.get()
    assert (person.physical_harm, person.sex, person.age_band) == ("none", "female", "85_or_over")
    assert person.event.harm == "moderate"


@pytest.mark.parametrize(
    ("rows", "people"),
    [
        (["P1,patient,mild", ",,"], [("P1", "patient", "mild")]),
        (["P1,,mild", "p1,,severe"], [("P1", "", "severe")]),
        (["P1,patient,mild", "P1,staff,mild"], [("P1", "patient", "mild"), ("", "staff", "mild")]),
        (["S1,staff,mild", "S2,staff,mild"], [("S1", "staff", "mild"), ("S2", "staff", "mild")]),
        ([",,mild", ",,severe"], [("", "", "mild"), ("", "", "severe")]),
    ],
)
def test_rows_of_one_event_give_each_person_once(pse, rows, people):
    lines = [f"1,Part {number},{row}\n" for number, row in enumerate(rows)]
    pse("import_reports", "id,narrative,patient_reference,affected,harm\n" + "".join(lines))
    assert list(Person.objects.values_list("reference", "role", "physical_harm")) == people


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ({"people_json": "two patients"}, "Give a JSON list"),
        ({"people_json": "[" * 5000}, "Give a JSON list"),
        ({"people_json": '[{"harm": "mild"}]'}, "Person 1 has a key"),
        ({"people_json": '[{}, {"role": "cat"}]'}, "Person 2, “role”"),
        ({"people_json": '[{"reference": "\\u0000"}]'}, "ordinary text"),
        ({"people_json": '[{"days_off_work": -1}]'}, "Person 1, “days_off_work”"),
        ({"people_json": '[{"physical_harm": "mild"}]', "harm": "death"}, "The worst harm in"),
        ({"people_json": '[{"role": "staff"}]', "affected": "patient"}, "has this role"),
        ({"days_off_work": "a week"}, "whole number of days"),
    ],
)
def test_bad_people_are_refused_and_nothing_is_imported(pse, cells, problem):
    with pytest.raises(CommandError, match=problem):
        pse("import_reports", file_of(**cells))
    assert not Event.objects.exists()


def test_an_export_imports_again_with_all_its_people(cast, assault, file, pse):
    _, patient, staff = assault(patient="moderate", staff="severe")
    correct_person(user=cast.manager, person=patient, changes={"physical_harm": "none"}, reason="X-ray")
    correct_person(user=cast.officer, person=staff, changes={"reference": "S; “9”", "days_off_work": 0})
    for changes in ({"psychological_harm": "severe"}, {"reference": "P7", "sex": "male"}):
        correct_person(
            user=cast.officer, person=file(harm="mild").people.get(), changes=changes, reason="Seen"
        )
    file(affected="staff", patient_reference="P8")
    for original in (file(), file(harm="mild"), assault()[0]):
        link_duplicate(officer=cast.officer, duplicate=file(harm="death"), original=original)
    before = everyone()
    import_in_place_of_all(pse, pse("export_reports"))
    assert everyone() == before


def test_one_person_is_exported_in_the_documented_columns_as_corrected(cast, file, pse):
    event = file(affected="patient", harm="mild", patient_reference="P1")
    correct_person(user=cast.officer, person=event.people.get(), changes={"reference": "P2"})
    (row,) = csv.DictReader(io.StringIO(pse("export_reports")))
    assert (row["affected"], row["harm"], row["patient_reference"]) == ("patient", "mild", "P2")
    assert row["people_json"] == ""


def test_harm_from_a_linked_report_that_is_not_exported_still_imports(
    cast, units, assault, file, pse, browser
):
    event, _, _ = assault()
    link_duplicate(officer=cast.officer, duplicate=file(harm="death", unit=units.birch), original=event)
    exported = browser(cast.manager).get("/events/export/").getvalue().decode("utf-8-sig")
    import_in_place_of_all(pse, exported)
    assert Event.objects.get().harm == "death"


@pytest.mark.parametrize(
    ("patient", "staff", "is_subject"), [("severe", "severe", True), ("none", "severe", False)]
)
def test_the_fhir_subject_is_a_patient_only_if_the_harm_is_theirs(assault, patient, staff, is_subject):
    event, _, _ = assault(patient=patient, staff=staff)
    resource = adverse_event(event, {})
    AdverseEvent.model_validate_json(json.dumps(resource))
    assert ("identifier" in resource["subject"]) == is_subject
    assert [extension["url"] for extension in resource["extension"]].count(PERSON_EXTENSION) == 2


def test_an_upgrade_gives_stored_events_the_people_that_filing_would(cast, file):
    for affected in ("", "patient", "staff", "nobody"):
        for harm in ("", "none", "moderate"):
            file(affected=affected, harm=harm)
        file(affected=affected, patient_reference="P1")
    update_event(user=cast.manager, event=file(harm="severe"), changes={"harm": "mild"}, reason="X-ray")
    link_duplicate(officer=cast.officer, duplicate=file(harm="death"), original=file(harm="mild"))
    as_filed = everyone()
    Person.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute(import_module("pse_reporting.events.migrations.0008_first_people").FIRST_PEOPLE)
    assert everyone() == as_filed
