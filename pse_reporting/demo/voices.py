"""Good care, and what two families have told the hospital."""

import uuid

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.demo import sources
from pse_reporting.demo.people import Cast
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Contact, Event, Kind, Relationship, Report
from pse_reporting.events.public_reports import file_public_report
from pse_reporting.matching.text.event_readings import read_without_learning
from pse_reporting.reviews.voices.answering import pass_to_the_ward, record_answer
from pse_reporting.reviews.voices.thanking import pass_on_thanks


def hear_other_voices(cast: Cast) -> None:
    _praise_two_teams(cast)
    _leave_a_family_waiting()
    _answer_a_patient(cast.officer)
    read_without_learning()


def _praise_two_teams(cast: Cast) -> None:
    """One is in this week's huddle, and the other is waiting for the manager."""
    event = _praise(
        "The night team found an interpreter at 3 am, so that a frightened patient understood her treatment.",
        "Alder ward",
        cast.nurse,
    )
    pass_on_thanks(user=cast.manager, event=event, words="This is how we all want to be looked after.")
    _praise(
        "A student nurse spoke up on the ward round about a new confusion, and the doctors thanked her.",
        "Birch ward",
        cast.nurse,
    )


def _praise(narrative: str, unit: str, reporter: User) -> Event:
    report = _report(narrative, unit, days_ago=1)
    report.kind = Kind.GOOD_CARE
    return file_report(user=reporter, key=uuid.uuid4(), report=report).report.event


def _leave_a_family_waiting() -> None:
    report = _report(
        "Dad's meals were left out of his reach for two days. He cannot sit up by himself, and nobody came.",
        "Birch ward",
        days_ago=2,
    )
    report.told_by = Relationship.FAMILY
    file_public_report(
        key=uuid.uuid4(), report=report, way=Contact.Way.PHONE, details="07700 900461", name="Demo Relative"
    )


def _answer_a_patient(officer: User) -> None:
    report = _report(
        "I was sent home without being told that my tablets had changed, and took both kinds for a day.",
        "Alder ward",
        days_ago=3,
    )
    report.told_by = Relationship.PATIENT
    file_public_report(key=uuid.uuid4(), report=report, way=Contact.Way.EMAIL, details="patient@example.org")
    answer = "Said sorry, and that a pharmacist will ring to go through the tablets."
    record_answer(officer=officer, event=report.event, answered_on=today(), answer=answer)
    pass_to_the_ward(officer=officer, event=report.event)


def _report(narrative: str, unit: str, *, days_ago: int) -> Report:
    day = sources.days_ago(days_ago)
    return Report(narrative=narrative, unit=Unit.objects.get(name=unit), occurred_on=day, filed_on=day)
