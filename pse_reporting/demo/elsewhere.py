"""A fictional neighbour's lessons, a maker's notice, and a lesson that was sent to the wards."""

import uuid
from datetime import timedelta

from ontology.tables import TableFile
from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.demo.people import Cast
from pse_reporting.demo.sources import days_ago, read_file
from pse_reporting.events.filing import file_report
from pse_reporting.events.lessons import LESSONS
from pse_reporting.events.models import Event, Harm, Identity, Kind, Lesson, Report
from pse_reporting.exchange.libraries.loading import load_library
from pse_reporting.jobs import counters
from pse_reporting.matching.libraries.reading import finish_reading_libraries
from pse_reporting.matching.models import Library
from pse_reporting.matching.text.event_readings import read_without_learning
from pse_reporting.reviews.corrective_actions.planning import plan_action
from pse_reporting.reviews.models import Action, SafetyAlert, UnitAnswer, UnitRequest
from pse_reporting.reviews.safety_alerts.flagging import flag_events_like_alerts
from pse_reporting.reviews.safety_alerts.keeping import add_alert
from pse_reporting.reviews.safety_alerts.precedents import subjects_of
from pse_reporting.reviews.unit_requests.listing import about
from pse_reporting.reviews.unit_requests.sending import answer_request, send_to_units

_DAYS_SINCE_THE_ALERT = 6
_TIME_TO_ANSWER = timedelta(days=8)
_TIME_TO_REPAIR = timedelta(days=45)


def learn_from_elsewhere(cast: Cast) -> None:
    _load_the_neighbours_lessons(cast.officer)
    _follow_up_a_makers_notice(cast)
    _send_a_lesson_to_the_wards(cast)
    _give_the_failed_fix_its_lesson()


def _load_the_neighbours_lessons(officer: User) -> None:
    file = TableFile(read_file("neighbour_lessons.json"))
    load_library(officer=officer, library=Library(name="Lakeside Hospital"), file=file)
    finish_reading_libraries()


def _follow_up_a_makers_notice(cast: Cast) -> None:
    text = read_file("safety_alert.txt").decode()
    alert = SafetyAlert(text=text, issuer="Flowmed Ltd", reference="FSN-014", names=["V200"])
    add_alert(officer=cast.officer, alert=alert, confirmed=False)
    SafetyAlert.objects.update(added_on=days_ago(_DAYS_SINCE_THE_ALERT))

    instruction = "Check the keypad of every V200 on the unit, and send any worn one to medical engineering."
    requests = _send(
        cast.officer, alert, ["Alder ward", "Birch ward", "Intensive care", "Imaging"], instruction
    )
    UnitRequest.objects.update(sent_on=days_ago(_DAYS_SINCE_THE_ALERT))
    note = "Nine pumps checked. Two had a sunken decimal key, and have gone for repair."
    answer_request(user=cast.manager, request=requests["Birch ward"], answer=UnitAnswer.DONE, note=note)
    note = "We have only syringe drivers of another make."
    answer_request(user=cast.officer, request=requests["Imaging"], answer=UnitAnswer.NOT_RELEVANT, note=note)

    action = Action(
        safety_alert=alert,
        title="Replace the keypad of every V200 pump",
        strength=Action.Strength.STRONGER,
        owner=cast.officer,
        due_on=today() + _TIME_TO_REPAIR,
    )
    plan_action(user=cast.officer, action=action, terms=subjects_of(alert))
    _report_a_wrong_rate()
    read_without_learning()
    flag_events_like_alerts()


def _report_a_wrong_rate() -> None:
    report = Report(
        narrative=(
            "Keyed 2.5 ml/hr into the V200 for a furosemide infusion and the screen showed 25. "
            "The decimal key feels loose. Spotted on reading the rate back, before it was started."
        ),
        immediate_action="Pump labelled and swapped.",
        kind=Kind.NEAR_MISS,
        harm=Harm.NONE,
        unit=Unit.objects.get(name="Intensive care"),
        occurred_on=days_ago(2),
        filed_on=days_ago(2),
        identity=Identity.ANONYMOUS,
    )
    file_report(user=None, key=uuid.uuid4(), report=report)


def _send_a_lesson_to_the_wards(cast: Cast) -> None:
    lesson = Lesson.objects.filter(terms__code="ST14").earliest("pk")
    requests = _send(
        cast.officer, lesson, ["Alder ward", "Birch ward"], "Read this out at each handover this week."
    )
    answer_request(user=cast.manager, request=requests["Birch ward"], answer=UnitAnswer.DONE, note="")


def _give_the_failed_fix_its_lesson() -> None:
    """When it is shared, it then takes along the posters that changed nothing."""
    lesson = Lesson.objects.get(title__contains="did not reduce falls")
    lesson.events.add(*Event.objects.filter(reviews__title="Falls on the way to the toilet"))
    counters.advance(LESSONS)


def _send(
    officer: User, subject: SafetyAlert | Lesson, unit_names: list[str], instruction: str
) -> dict[str, UnitRequest]:
    """Returns the requests by the names of their units."""
    units = list(Unit.objects.filter(name__in=unit_names))
    due_on = today() + _TIME_TO_ANSWER
    send_to_units(officer=officer, subject=subject, units=units, due_on=due_on, instruction=instruction)
    return {request.unit.name: request for request in UnitRequest.objects.filter(**about(subject))}
