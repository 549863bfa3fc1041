"""A fictional hospital, built through the product's own actions from model-written reports."""

import random
import uuid
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from importlib.resources import files

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from ontology.tables import Row, read_table
from pse_reporting.accounts.models import Grant, Installation, Role, Unit, User, today
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.models import Entry
from pse_reporting.demo.exchange import show_exchange
from pse_reporting.demo.handling import show_handling
from pse_reporting.demo.insights import show_insights
from pse_reporting.demo.reviews import tell_stories
from pse_reporting.demo.timelines import show_reading
from pse_reporting.events.changes import CHANGES
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Event, Identity, Lesson, Report, Status
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.lists.units import import_units
from pse_reporting.jobs import counters
from pse_reporting.jobs.models import Job
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.search.similar import Options, similar_to_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.privacy.lessons import save_lesson
from pse_reporting.privacy.publishing import flagged_in, words_of
from pse_reporting.reviews.daily_round import chase_and_judge
from pse_reporting.studies.running import close_study, open_study, rate_pair
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.follow_up_questions import questions_for
from pse_reporting.taxonomy.models import Term

PASSWORD = "demo"
_DAYS_STILL_OPEN = 14
_DATA = files("pse_reporting.demo") / "data"


@dataclass(frozen=True)
class Person:
    name: str
    description: str
    role: Role | None = None
    units: tuple[str, ...] = ()


PEOPLE = {
    "nurse": Person("Demo Nurse", "a member of staff"),
    "manager": Person(
        "Demo Manager", "manager of Alder and Birch wards", Role.MANAGER, ("Alder ward", "Birch ward")
    ),
    "officer": Person("Demo Officer", "safety officer for both sites", Role.OFFICER),
    "admin": Person("Demo Administrator", "administrator", Role.ADMINISTRATOR),
}


@transaction.atomic
def build_demo() -> None:
    installation = Installation(
        pk=1,
        name="Riverside Hospitals",
        time_zone="Europe/London",
        urgent_contact="the site coordinator on extension 4000",
    )
    Installation.objects.all().delete()
    save_setting(administrator=OPERATOR, row=installation)
    import_units(administrator=OPERATOR, data=(_DATA / "units.csv").read_bytes())
    units = {unit.name: unit for unit in Unit.objects.all()}
    users = _create_people(units)
    chance = random.Random(0)
    covered = defaultdict(list)
    for row in sorted(_rows("reports"), key=lambda row: -int(row["days_ago"])):
        covered[row["lesson"]].append(_file(row, units[row["unit"]], users, chance))
    for row in sorted(_rows("lessons"), key=lambda row: -int(row["days_ago"])):
        lesson = Lesson(
            title=row["title"],
            what_happened=row["what_happened"],
            what_helped=row["what_helped"],
            links=[{"title": row["link_title"], "url": f"https://policies.example.org/{row['key']}"}],
            published_on=_day(row),
        )
        save_lesson(
            officer=users["officer"],
            lesson=lesson,
            terms=_terms(row),
            events=covered[row["key"]],
            publish=True,
            approved=words_of(flagged_in(lesson)),  # they are fictional
        )
    _file_a_duplicate(units)
    show_handling(users)
    finish_readings()
    tell_stories(users)
    chase_and_judge()
    _vote([users["officer"], users["manager"]], chance)
    _run_studies(users, chance)
    show_reading(users["officer"])
    show_exchange(users, chance)
    show_insights(chance)


def _run_studies(users: dict[str, User], chance: random.Random) -> None:
    """One review to rate, and a closed one whose simulated raters follow shared tags, with slips."""
    officer, raters = users["officer"], [users[name] for name in ("officer", "manager", "nurse")]
    methods = ["usual", "narrative", "vs", "nto", "ic"]
    fall, specimen = (
        Event.objects.filter(annotations__term__code=code).latest("pk") for code in ("ST14", "ST41")
    )
    done = open_study(
        officer=officer,
        title="Specimens (simulated ratings)",
        queries=[specimen],
        methods=methods,
        raters=raters,
    )
    for rater in done.raters.all():
        for pair in done.pairs.all():
            value = 1 + 3 * pair.axis_scores["Safety target"] + chance.gauss(0, 0.5)
            rate_pair(rater=rater, pair=pair, value=min(4, max(1, round(value))))
    close_study(officer=officer, study=done, confirmed=True)
    open_study(officer=officer, title="Falls", queries=[fall], methods=methods, raters=raters)


def _vote(voters: list[User], chance: random.Random) -> None:
    """Simulated votes: agreement where two events share a term for what went wrong."""
    for voter in voters * 3:
        event = chance.choice(
            list(visible_to(voter).filter(day__lt=today() - timedelta(days=60)).order_by("pk"))
        )
        cases = similar_to_event(voter, event, Options())
        for case in cases.ranked[::2] + cases.further_down:
            agrees = any(
                r.shared_terms and not r.suggested_for for r in case.reasons if r.axis == "Safety target"
            )
            vote_on_match(voter=voter, event=event, match=case.event, agrees=agrees, ballot=case.ballot)
        update_weights()


def _create_people(units: dict[str, Unit]) -> dict[str, User]:
    users, hashed = {}, make_password(PASSWORD)
    for username, person in PEOPLE.items():
        users[username] = User(username=username, name=person.name, password=hashed)
        scopes: list[Unit | None] = [units[name] for name in person.units] or [None]
        grants = [Grant(role=person.role, unit=unit) for unit in scopes] if person.role else []
        save_user(administrator=OPERATOR, user=users[username], grants=grants)
    return users


def _file(row: Row, unit: Unit, users: dict[str, User], chance: random.Random) -> Event:
    identity = chance.choices(Identity.values, weights=[5, 2, 3])[0]
    answers = ("kind", "affected", "harm", "narrative", "immediate_action", "prevention")
    report = Report(
        occurred_on=_day(row),
        filed_on=_day(row),
        unit=unit,
        identity=identity,
        **{a: row[a] for a in answers},
    )
    terms, asked = _terms(row), catalogue().reporter_axes()
    if int(row["days_ago"]) < 60 and not row["lesson"] and chance.random() < 0.2:
        terms = []  # busy people do not tag
    file_report(
        user=users["nurse"] if chance.random() < 0.03 else None,
        name=f"A colleague on {unit.name}",
        key=uuid.uuid4(),
        report=report,
        terms=[term for term in terms if term.axis in asked],
    )
    if reviewed := [term for term in terms if term.axis not in asked]:
        retag_event(user=users["officer"], event=report.event, add=reviewed)
        reviewed_at = timezone.now() - timedelta(days=max(int(row["days_ago"]) - 3, 0))
        Entry.objects.filter(subject_type="events.event", subject_id=str(report.event_id)).update(
            at=reviewed_at
        )
    if int(row["days_ago"]) > _DAYS_STILL_OPEN:  # as if the team had dealt with it at the time
        triaged = _day(row) + timedelta(days=chance.choice([0, 1, 1, 2, 3, 6]))
        closed = min(today(), triaged + timedelta(days=chance.choice([0, 0, 1, 5, 12, 30])))
        Event.objects.filter(pk=report.event_id).update(
            status=Status.CLOSED, triaged_on=triaged, closed_on=closed
        )
        Job.objects.update_or_create(name="routing", defaults={"done": counters.value(CHANGES)})
    return report.event


def _file_a_duplicate(units: dict[str, Unit]) -> None:
    for text in (
        "Bed 6 slid off the edge of the bed reaching for her drink. Sore hip, X-ray shows a fracture.",
        "Called to a patient who slid off her bed reaching for a drink. Hip X-ray: fracture. Ortho informed.",
    ):
        report = Report(
            narrative=text, unit=units["Alder ward"], occurred_on=today(), patient_reference="DEMO-0412"
        )
        terms = list(Term.objects.filter(code="ST13"))
        answers = {question: question.choices[1] for question in questions_for(terms)}
        file_report(user=None, key=uuid.uuid4(), report=report, terms=terms, answers=answers)


def _rows(prefix: str) -> Iterator[Row]:
    for path in sorted(_DATA.iterdir(), key=lambda path: path.name):
        if path.name.startswith(prefix):
            yield from read_table(path.read_bytes(), {"days_ago": ()}, ["days_ago"]).rows


def _day(row: Row) -> date:
    return today() - timedelta(days=int(row["days_ago"]))


def _terms(row: Row) -> list[Term]:
    return [term for term in catalogue().terms.values() if term.code in row.list("terms")]
