"""Events of the demo that are part-way through their life cycle."""

import uuid

from pse_reporting.accounts.models import Unit, User
from pse_reporting.demo import sources
from pse_reporting.demo.people import Cast
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Affected, Event, Harm, Identity, Kind, Report, Status
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import update_event
from pse_reporting.taxonomy.models import Term


def handle_recent_events(cast: Cast) -> None:
    _grade_down(cast)
    _close_with_disclosure_owed(cast.officer)
    _link_two_reports(cast.officer)
    _keep_the_nurse_informed(cast)


def _grade_down(cast: Cast) -> None:
    """It is confidential too, so its reporter's exchange with the officer is hidden from the manager."""
    event = _file(
        "A hot drink was left on the table's edge and spilled over a patient's forearm, which blistered.",
        Harm.MODERATE,
        days_ago=4,
        reporter=cast.nurse,
    )
    write_to_reporter(author=cast.officer, event=event, text="Who dressed the arm?", is_question=True)
    add_to_report(report=event.report, text="I did, with the nurse in charge.")
    reason = "The blister is small, and needed only a dressing."
    update_event(user=cast.manager, event=event, changes={"harm": Harm.MILD}, reason=reason)


def _close_with_disclosure_owed(officer: User) -> None:
    event = _file(
        "A patient's shin was cut on a wheelchair's footplate during a transfer, and needed six stitches.",
        Harm.MODERATE,
        days_ago=8,
    )
    update_event(user=officer, event=event, changes={"status": Status.CLOSED})


def _link_two_reports(officer: User) -> None:
    first = _file(
        "The drip stand by the window tipped over while a patient was walking with it.", harm="", days_ago=2
    )
    second = _file(
        "A wheel came off a drip stand, which fell against the patient and bruised his shoulder.",
        Harm.MILD,
        days_ago=2,
        codes=("ST68",),
    )
    link_duplicate(officer=officer, duplicate=second, original=first)


def _keep_the_nurse_informed(cast: Cast) -> None:
    """One of her closed reports has a question waiting. Her thanks for another leave it closed."""
    closed = Event.objects.filter(reports__reporter__user=cast.nurse, status=Status.CLOSED)
    questioned, thanked = closed.order_by("-pk")[:2]
    write_to_reporter(
        author=cast.officer, event=questioned, text="Have you seen this happen since?", is_question=True
    )
    write_to_reporter(author=cast.officer, event=thanked, text="We went through this at the ward's huddle.")
    add_to_report(report=thanked.report, text="Thank you for letting me know.")


def question_an_anonymous_reporter(officer: User) -> None:
    event = Event.objects.filter(
        status=Status.NEW, annotations__term__code="ST19", reports__identity="anonymous"
    ).earliest("pk")
    write_to_reporter(
        author=officer,
        event=event,
        text="Was the dose showing on the chart at handover?",
        is_question=True,
    )
    add_to_report(report=event.report, text="Only if you scrolled down. It is on a second page now.")
    add_note(author=officer, event=event, text="Ask pharmacy when the chart's layout changed.")


def _file(
    narrative: str, harm: str, *, days_ago: int, reporter: User | None = None, codes: tuple[str, ...] = ()
) -> Event:
    day = sources.days_ago(days_ago)
    report = Report(
        narrative=narrative,
        harm=harm,
        kind=Kind.INCIDENT,
        affected=Affected.PATIENT,
        unit=Unit.objects.get(name="Birch ward"),
        occurred_on=day,
        filed_on=day,
        identity=Identity.CONFIDENTIAL if reporter else Identity.ANONYMOUS,
    )
    terms = list(Term.objects.filter(code__in=codes))
    file_report(user=reporter, key=uuid.uuid4(), report=report, terms=terms)
    return report.event
