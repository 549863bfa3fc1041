import pytest

from pse_reporting.accounts.actions import save_team
from pse_reporting.accounts.models import SpecialistTeam, User
from pse_reporting.reviews.routes.actions import save_routing_rule
from pse_reporting.reviews.routes.queries import Conditions, RoutingRule


@pytest.fixture
def pharmacist(cast):
    return User.objects.create(username="pharmacist", name="Pharmacist Person")


@pytest.fixture
def pharmacy(cast, pharmacist):
    team = SpecialistTeam(name="Pharmacy")
    save_team(administrator=cast.admin, team=team, members=[pharmacist])
    return team


@pytest.fixture
def add_rule(cast, pharmacy, term):
    def add(*codes, to=pharmacy, **conditions):
        rule = RoutingRule(name="A rule")
        conditions = Conditions(terms=[term(code) for code in codes], **conditions)
        save_routing_rule(administrator=cast.admin, rule=rule, to=to, conditions=conditions)
        return rule

    return add
