"""The teams of specialists that events can be sent to. Being a member is a role that reads reports."""

from collections.abc import Collection, Iterable

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.grants import ADMINISTRATOR_READS
from pse_reporting.accounts.models import Role, SpecialistTeam, User
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import confirm

JOINED = "specialist.granted"
LEFT = "specialist.revoked"


@transaction.atomic
def save_team(*, administrator: Actor, team: SpecialistTeam, members: Collection[User]) -> None:
    """The team ends with exactly these members."""
    require(administrator, Permission.ADMINISTER)
    if team.person_id:
        raise ValidationError("This is one person, who is sent events by name. Make a team instead.")
    if not team.name.strip():
        raise ValidationError({"name": "Give the team a name."})
    team.full_clean()
    team.save()
    audit.record(administrator, "team.saved", team)
    _set_members(administrator, team, members)


@transaction.atomic
def remove_team(*, administrator: Actor, team: SpecialistTeam, confirmed: bool = False) -> None:
    require(administrator, Permission.ADMINISTER)
    warning = f"This removes the rules for {team}, and ends their sight of the events that were sent to them."
    confirm(warning, confirmed=confirmed)
    _set_members(administrator, team, [])
    audit.record(administrator, "team.removed", team, detail=str(team))
    team.delete()


def own_team_of(administrator: Actor, person: User) -> SpecialistTeam:
    """The team of one, through which events are sent to someone by name."""
    if not person.is_active:
        raise ValidationError(f"{person} cannot sign in. Choose someone else.")
    team, _ = SpecialistTeam.objects.get_or_create(person=person)
    _set_members(administrator, team, [person])
    return team


def note_reading_administrators(actor: Actor, specialists: Iterable[User]) -> None:
    """The officers are told whenever an administrator comes to read more."""
    administrators = User.objects.with_role(Role.ADMINISTRATOR)
    for person in administrators.filter(pk__in=[specialist.pk for specialist in specialists]):
        audit.record(actor, ADMINISTRATOR_READS, person)


def _set_members(administrator: Actor, team: SpecialistTeam, members: Collection[User]) -> None:
    before = set(team.members.all())
    joining = set(members) - before
    team.members.set(members)
    for person in before - set(members):
        audit.record(administrator, LEFT, person, detail=str(team))
    for person in joining:
        audit.record(administrator, JOINED, person, detail=str(team))
    note_reading_administrators(administrator, joining)
