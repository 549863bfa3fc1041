"""The units, users, routing rules and question sets that make the demo a large hospital."""

from random import Random

from django.db import transaction

from benchmarks.hospital.texts import TARGET_AXIS
from ontology.questionnaires import (
    AnswerType,
    Applies,
    AskedOf,
    Choice,
    Group,
    Question,
    QuestionSet,
    TermCode,
)
from pse_reporting.accounts.models import Division, Grant, Role, Site, SpecialistTeam, Unit, User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.questions.saving_sets import save_question_set
from pse_reporting.events.routes.models import RoutingRule
from pse_reporting.insights.periods import months_on
from pse_reporting.insights.trends.bed_days import save_bed_days
from pse_reporting.taxonomy.models import Term

UNITS = 200
USERS = 5_000
ROUTING_RULES = 50
QUESTION_SETS = 20

_DIVISIONS = 10
_OFFICERS = 8
_TEAMS = 15
_MEMBERS_A_TEAM = 4
_MONTHS_OF_BED_DAYS = 60
_QUESTIONS_A_SET = 6


@transaction.atomic
def grow_organisation(chance: Random) -> None:
    _add_units(chance)
    staff = _add_staff()
    _add_routing_rules(staff, chance)
    _add_question_sets(chance)


def _add_units(chance: Random) -> None:
    sites = list(Site.objects.all())
    divisions = [Division.objects.create(name=f"Division {number}") for number in range(_DIVISIONS)]
    bed_days = {}
    for number in range(Unit.objects.count(), UNITS):
        unit = Unit.objects.create(
            name=f"Ward {number}", site=chance.choice(sites), division=chance.choice(divisions)
        )
        for months_ago in range(1, _MONTHS_OF_BED_DAYS + 1):
            bed_days[unit, months_on(today(), -months_ago)] = chance.randrange(500, 900)
    save_bed_days(actor=OPERATOR, counts=bed_days)


def _add_staff() -> list[User]:
    """Each unit gets a manager, and there are a few more officers. Returns those who have no role."""
    numbers = range(User.objects.count(), USERS)
    users = User.objects.bulk_create(
        User(username=f"staff{number}", name=f"Colleague {number}", password="!") for number in numbers
    )
    for unit in Unit.objects.all():
        Grant.objects.create(user=users.pop(), role=Role.MANAGER, unit=unit)
    for _ in range(_OFFICERS):
        Grant.objects.create(user=users.pop(), role=Role.OFFICER)
    return users


def _add_routing_rules(staff: list[User], chance: Random) -> None:
    teams = [SpecialistTeam.objects.create(name=f"Team {number}") for number in range(_TEAMS)]
    for team in teams:
        team.members.set(chance.sample(staff, _MEMBERS_A_TEAM))
    targets = _targets()
    divisions = list(Division.objects.all())
    for number in range(RoutingRule.objects.count(), ROUTING_RULES):
        rule = RoutingRule.objects.create(name=f"Rule {number}", team=chance.choice(teams))
        rule.terms.add(chance.choice(targets))
        if number % 2:
            rule.divisions.add(chance.choice(divisions))


def _add_question_sets(chance: Random) -> None:
    for number, term in enumerate(chance.sample(_targets(), QUESTION_SETS)):
        questions = tuple(_question(place) for place in range(_QUESTIONS_A_SET))
        question_set = QuestionSet(
            key=f"project-{number}",
            name=f"Project {number}",
            applies=Applies(terms=(TermCode(TARGET_AXIS, term.code),)),
            groups=(Group("all", "How it came about", questions),),
        )
        save_question_set(curator=OPERATOR, value=question_set)


def _question(place: int) -> Question:
    return Question(
        f"question-{place}",
        f"When was check {place + 1} made?",
        AnswerType.CHOICE,
        choices=(Choice("Before"), Choice("After"), Choice("Never")),
        asked_of=AskedOf.REPORTER if place == 0 else AskedOf.HANDLER,
    )


def _targets() -> list[Term]:
    return list(Term.objects.filter(axis__name=TARGET_AXIS).order_by("pk"))
