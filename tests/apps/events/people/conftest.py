import uuid

import pytest

from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Report, ReportedPerson
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.new_events import route_events


@pytest.fixture
def assault(cast, units):
    """Files an event with a patient, P1, and a member of staff, and gives it with those two."""
    add_starter_rules(cast.admin)

    def file_assault(*, patient="mild", staff="mild"):
        report = Report(
            narrative="A patient hit an assistant, and fell.",
            unit=units.alder,
            affected="patient",
            harm=patient,
            patient_reference="P1",
        )
        other = ReportedPerson(role="staff", physical_harm=staff)
        file_report(user=cast.nurse, key=uuid.uuid4(), report=report, other_people=[other])
        route_events()
        report.event.refresh_from_db()
        return report.event, *report.event.people.all()

    return file_assault
