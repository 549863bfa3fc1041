"""The events that someone sees because they were sent to one of their teams."""

from functools import cached_property

from django.db.models import Q
from django.db.models.functions import Coalesce

from pse_reporting.events.linking import COUNTED_ID
from pse_reporting.events.models import Event
from pse_reporting.events.routes.models import Referral

_MOST_ASKED_SINGLY = 4


class Referred:
    """A team may have many thousands of events, so they are listed only for a caller that needs them all."""

    def __init__(self, team_ids: frozenset[int]) -> None:
        self.team_ids = team_ids
        self._answers: dict[int, bool] = {}

    def condition(self) -> Q:
        """With their linked reports, and without any event of which a report is for officers only."""
        for_officers = Event.objects.filter(officers_only=True).values(counted_id=COUNTED_ID)
        referrals = Referral.objects.filter(team__in=self.team_ids, withdrawn=False)
        referrals = referrals.alias(counted_id=Coalesce("event__duplicate_of", "event"))
        sent = referrals.exclude(counted_id__in=for_officers).values("event")
        return Q(pk__in=sent) | Q(duplicate_of__in=sent)

    @cached_property
    def event_ids(self) -> frozenset[int]:
        return frozenset(Event.objects.filter(self.condition()).values_list("pk", flat=True))

    def includes(self, event_id: int) -> bool:
        """A page about one event asks the database for that one. A list soon has them all read at once."""
        if event_id in self._answers:
            return self._answers[event_id]
        if len(self._answers) >= _MOST_ASKED_SINGLY:
            return event_id in self.event_ids
        self._answers[event_id] = Event.objects.filter(self.condition(), pk=event_id).exists()
        return self._answers[event_id]
