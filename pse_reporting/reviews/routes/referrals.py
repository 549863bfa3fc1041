"""Reading what has been sent to specialists."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from pse_reporting.accounts.models import SpecialistTeam, User
from pse_reporting.events.models import Event
from pse_reporting.events.routes.models import Referral


@dataclass(frozen=True)
class ShownReferral:
    referral: Referral
    may_hand_back: bool


def waiting_for(user: User) -> QuerySet[Referral]:
    """What the user's teams have not handed back. Closing an event does not take it from them."""
    return Referral.objects.filter(team__members=user, handed_back_on=None, withdrawn=False)


def referrals_shown_to(user: User, event: Event) -> list[ShownReferral]:
    """For someone who sees the event."""
    referrals = Referral.objects.filter(event=event, withdrawn=False)
    referrals = referrals.select_related("team__person", "sent_by", "handed_back_by")
    marked = referrals.annotate(is_waiting_for_user=Exists(waiting_for(user).filter(pk=OuterRef("pk"))))
    return [ShownReferral(referral, referral.is_waiting_for_user) for referral in marked]


def specialist_teams() -> QuerySet[SpecialistTeam]:
    """With the people who are sent events by name."""
    return SpecialistTeam.objects.select_related("person")
