"""The demo's divisions, its pharmacy team, and a never event that was filed as doing no harm."""

from pse_reporting.accounts.divisions import save_division
from pse_reporting.accounts.models import Division, SpecialistTeam, Unit, User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.teams import save_team
from pse_reporting.demo.harmless_reports import file_as_no_harm
from pse_reporting.events.routes.models import RoutingRule
from pse_reporting.reviews.routes.editing_rules import save_routing_rule
from pse_reporting.reviews.routes.referrals import waiting_for
from pse_reporting.reviews.routes.referring import hand_back
from pse_reporting.reviews.routes.rules import Conditions
from pse_reporting.reviews.triage.suggested_concerns import reroute_open_events
from pse_reporting.taxonomy.models import Term

_UNITS_BY_DIVISION = {
    "Medicine": ("Acute medical unit", "Alder ward", "Birch ward", "Cedar ward", "Larch ward"),
    "Surgery": ("Elm ward", "Hazel ward", "Intensive care", "Theatres"),
}


def file_a_wrong_side_block() -> None:
    """Nobody has tagged it, so only its suggested term takes it to the officer."""
    narrative = (
        "Nerve block for a fractured hip was put in on the wrong side. The site was not marked and "
        "nobody stopped before the block. The correct side was then blocked, and the patient was told."
    )
    file_as_no_harm(narrative, days_ago=1)


def set_up_routes() -> None:
    """The reports must have been read, since suggested terms route them too."""
    for name, unit_names in _UNITS_BY_DIVISION.items():
        units = list(Unit.objects.filter(name__in=unit_names))
        save_division(administrator=OPERATOR, division=Division(name=name), units=units)

    pharmacist = User.objects.get(username="pharmacist")
    pharmacy = SpecialistTeam(name="Pharmacy")
    save_team(administrator=OPERATOR, team=pharmacy, members=[pharmacist])
    save_routing_rule(
        administrator=OPERATOR,
        rule=RoutingRule(name="Medicines to pharmacy"),
        to=pharmacy,
        conditions=Conditions(terms=[Term.objects.get(code="ST01")]),
    )
    reroute_open_events()

    note = "I have checked the chart and spoken to the prescriber. Pharmacy has nothing to add."
    hand_back(specialist=pharmacist, event=waiting_for(pharmacist).earliest("event").event, note=note)
