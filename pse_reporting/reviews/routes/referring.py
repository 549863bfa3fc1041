"""An officer sends an event to specialists or takes it back, and a specialist hands it back."""

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import SpecialistTeam, User, today
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.models import Event
from pse_reporting.events.routes.models import Referral
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.routes.following import tell_specialists
from pse_reporting.reviews.routes.referrals import waiting_for
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.messaging import add_note
from pse_reporting.reviews.triage.restricting import is_kept_from_managers
from pse_reporting.reviews.triage.routing import Team


def refer_event(*, officer: User, event: Event, team: SpecialistTeam) -> None:
    """It can be sent again after it was handed back or taken back."""
    with handling(officer, event, as_officer=True):
        if not event.is_standing:
            raise ValidationError(
                "This report is linked to another event or set aside, so it cannot be sent."
            )
        if is_kept_from_managers(event):
            raise ValidationError("This event is for safety officers only, so no specialist can see it.")
        if event.referrals.filter(team=team, handed_back_on=None, withdrawn=False).exists():
            raise NothingChangedError(f"{team} has it already.")
        afresh = {
            "sent_by": officer,
            "sent_on": today(),
            "handed_back_by": None,
            "handed_back_on": None,
            "withdrawn": False,
        }
        referral, _ = Referral.objects.update_or_create(event=event, team=team, defaults=afresh)
        _record(officer, event, "event.referred", f"Sent it to {team}.")
        tell_specialists(event, [referral])


def withdraw_referral(*, officer: User, event: Event, team: SpecialistTeam, confirmed: bool = False) -> None:
    """The team no longer sees the event, and no rule sends it there again."""
    with handling(officer, event, as_officer=True, confirmed=confirmed):
        if not event.referrals.filter(team=team, withdrawn=False).update(withdrawn=True):
            raise NothingChangedError(f"{team} does not have it.")
        _record(officer, event, "event.referral_withdrawn", f"Took it back from {team}.")


def hand_back(*, specialist: User, event: Event, note: str = "") -> None:
    """It leaves the inbox of each of their teams that has it. They still see it."""
    with handling(specialist, event, for_specialists_too=True):
        waiting = list(waiting_for(specialist).filter(event=event).select_related("team__person"))
        if not waiting:
            raise NothingChangedError("It is not waiting for you. Someone may have handed it back already.")
        if note:
            add_note(author=specialist, event=event, text=note)
        for referral in waiting:
            referral.handed_back_by = specialist
            referral.handed_back_on = today()
            referral.save()
        teams = " and ".join(str(referral.team) for referral in waiting)
        _record(specialist, event, "event.handed_back", f"Handed it back for {teams}.")

        team = Team.around(event)
        senders = {referral.sent_by_id for referral in waiting} & team.readers_of(event)
        told = {*team.handlers_of(event), *filter(None, senders)} - {specialist.pk}
        tell(told, event, f"handed back {event.pk} {event.version}", "A specialist has handed an event back.")


def _record(user: User, event: Event, verb: str, detail: str) -> None:
    """Whoever is about to close the event has not seen this."""
    event.version += 1
    event.save(update_fields=["version"])
    audit.record(user, verb, event, detail=detail)
