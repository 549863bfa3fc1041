"""Lists, single events, the index and routing all follow one rule of sight."""

from random import Random

import numpy as np
import pytest
from django.db.models import Q

from pse_reporting.accounts.models import Division, Grant, Role, SpecialistTeam, User, today
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import overseen_by, scope_of, visible_to
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.reviews.triage.routing import Team


def plainly_sees(user, event):
    """The rule as the manual states it."""
    counted_id = event.duplicate_of_id or event.pk
    together = [each for each in Event.objects.all() if (each.duplicate_of_id or each.pk) == counted_id]
    grants = list(user.grants.all())
    managed = set()
    for grant in grants:
        if grant.role == Role.MANAGER:
            managed.update([grant.unit] if grant.unit else grant.division.units.all())
    places = {unit for each in together for unit in (each.unit, each.report.unit)}
    if any(user in each.excluded.all() for each in together):
        return False
    if any(each.officers_only for each in together) and managed & places:
        return False
    is_officer = any(grant.role == Role.OFFICER and covers(grant, event.unit) for grant in grants)
    referrals = [*event.referrals.all(), *event.counted_as.referrals.all()]
    was_sent = any(user in referral.team.members.all() for referral in referrals)
    is_for_officers = any(each.officers_only for each in together)
    return is_officer or event.unit in managed or (was_sent and not is_for_officers)


def covers(grant, unit):
    if unit is None or not (grant.site or grant.division):
        return True
    return grant.site == unit.site if grant.site else grant.division == unit.division


@pytest.mark.parametrize("seed", range(4))
def test_lists_single_events_the_index_and_routing_agree_on_who_sees_what(cast, units, file, seed):
    chance = Random(seed)
    wards = [units.alder, units.birch, units.larch]
    roles = [{"role": Role.MANAGER, "unit": unit} for unit in wards]
    roles += [{"role": Role.OFFICER, "site": site} for site in (None, units.alder.site, units.larch.site)]
    division = Division.objects.create(name="Surgery")
    division.units.set([units.birch, units.larch])
    roles += [{"role": role, "division": division} for role in (Role.MANAGER, Role.OFFICER, Role.EXECUTIVE)]
    teams = [SpecialistTeam.objects.create(name=name) for name in ("Pharmacy", "Falls")]
    people = [User.objects.create(username=f"person{n}", name=f"Person {n}") for n in range(6)]
    for person in people:
        for role in chance.sample(roles, chance.randint(1, 3)):
            Grant.objects.create(user=person, **role)
        person.specialist_teams.set(chance.sample(teams, chance.randint(0, 2)))
    events = [
        file(unit=chance.choice([*wards, None]), officers_only=chance.random() < 0.2) for _ in range(16)
    ]
    for event in events:
        event.excluded.set(chance.sample(people, chance.choice([0, 0, 1])))
        for team in chance.sample(teams, chance.choice([0, 1])):
            event.referrals.create(team=team, sent_on=today())
    for event in events[:3]:
        Event.objects.filter(pk=event.pk).update(unit=chance.choice(wards))
    for event in events[10:]:
        Event.objects.filter(pk=event.pk).update(duplicate_of=chance.choice(events[:5]))

    events = list(Event.objects.all())
    index = current_index()
    team = Team(Q(pk__in=[person.pk for person in people]))
    for person in people:
        scope = scope_of(person)
        expected = {event for event in events if plainly_sees(person, event)}
        in_index = index.event_ids(np.flatnonzero(index.allowed(scope, Filters())))
        assert set(visible_to(person, uncounted=True)) == expected
        assert set(filter(scope.sees, events)) == expected
        assert set(in_index) == {event.pk for event in expected if event.is_counted}
        assert {event for event in events if person.pk in team.readers_of(event)} == expected
        assert set(overseen_by(person, uncounted=True)) == set(filter(scope.oversees, events))
