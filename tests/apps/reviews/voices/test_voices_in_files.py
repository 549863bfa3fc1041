"""Good care and reports from the public in exports and imports, and under retention."""

import uuid
from datetime import date

import pytest
from django.core.management import CommandError

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Contact, Event, Report
from pse_reporting.events.public_reports import file_public_report
from pse_reporting.events.visibility import visible_to
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention import delete_some_expired, expired
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.voices.answering import pass_to_the_ward, record_answer


def references(events):
    return sorted(event.reference for event in events)


def from_a_family(units):
    report = Report(narrative="Mum was left alone.", unit=units.alder, told_by="family")
    return file_public_report(key=uuid.uuid4(), report=report, way="post", details="1 Elm Row").report.event


def test_an_export_comes_back_with_its_good_care_and_its_families_kept_from_the_ward(file, units, cast, pse):
    file(kind="good_care")
    family = from_a_family(units)
    exported = pse("export_reports")
    Event.objects.all().delete()
    pse("import_reports", exported)
    assert references(visible_to(cast.officer)) == [family.reference]
    assert visible_to(cast.manager, uncounted=True).get().is_good_care
    assert Report.objects.get(event__reference=family.reference).told_by == "family"


def test_a_report_that_was_passed_on_comes_back_open_to_the_ward(units, cast, pse):
    pass_to_the_ward(officer=cast.officer, event=from_a_family(units))
    exported = pse("export_reports")
    Event.objects.all().delete()
    pse("import_reports", exported)
    assert visible_to(cast.manager).get().report.told_by == "family"


def test_a_public_report_is_kept_from_the_ward_if_the_file_does_not_say(cast, pse):
    pse("import_reports", "id,narrative,unit,public_reporter\n1,Left alone,Alder,patient\n")
    assert visible_to(cast.officer)
    assert not visible_to(cast.manager)


def test_an_incident_is_not_linked_to_good_care(cast, pse):
    pse("import_reports", "id,narrative,kind,duplicate_of\n1,Well done,Good care,\n2,Fell,incident,1\n")
    assert references(visible_to(cast.officer)) == ["2"]


def test_good_care_is_not_linked_to_an_incident(pse, cast):
    pse("import_reports", "id,narrative,kind,duplicate_of\n1,Well done,Good care,2\n2,Fell,incident,\n")
    assert Event.objects.get(reference="1").duplicate_of is None


def test_closed_good_care_with_serious_harm_is_refused(cast, pse):
    with pytest.raises(CommandError, match="moderate harm or worse"):
        pse("import_reports", "id,narrative,kind,harm\n1,Well done,good care,severe\n")
    assert not Event.objects.exists()


def test_open_good_care_with_harm_goes_to_an_officer(cast, pse):
    pse("import_reports", "id,narrative,unit,kind,harm,status\n1,Well done,Alder,good care,mild,new\n")
    assert references(inbox_of(cast.officer)) == ["1"]


def test_retention_waits_for_the_answer_and_then_takes_the_contact_details(cast, units):
    event = from_a_family(units)
    Event.objects.update(status="closed", closed_on=date(2001, 1, 1))
    rules = Retention(years=1, serious_years=1)
    assert not expired(rules)
    record_answer(officer=cast.officer, event=event, answered_on=today())
    delete_some_expired(rules)
    assert not Contact.objects.exists()
