"""What an export must say of who is kept from each event, and of how long it is kept.

Linked reports share their restrictions. Where an export leaves some of them out, the rest stand in for them.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, QuerySet

from pse_reporting.accounts.models import Grant
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.linking import COUNTED_ID, with_linked
from pse_reporting.events.models import SERIOUS_HARMS, Event
from pse_reporting.events.visibility import kept_from_managers, visible_to
from pse_reporting.exchange.models import AwaitedExclusion


@dataclass
class Restrictions:
    officers_only: bool = False
    kept_from: set[str] = field(default_factory=set)  # usernames
    legal_hold: str = ""
    was_serious: bool = False

    def __or__(self, other: "Restrictions") -> "Restrictions":
        return Restrictions(
            officers_only=self.officers_only or other.officers_only,
            kept_from=self.kept_from | other.kept_from,
            legal_hold=self.legal_hold or other.legal_hold,
            was_serious=self.was_serious or other.was_serious,
        )


class ExportedRestrictions:
    def __init__(self, exported: QuerySet[Event]) -> None:
        self._excluded = _excluded_usernames()
        self._of_left_out: dict[int, Restrictions] = defaultdict(Restrictions)  # by counted event
        duplicates = visible_to(OPERATOR, uncounted=True).filter(duplicate_of__isnull=False)
        left_out = with_linked(duplicates).exclude(Exists(exported.filter(pk=OuterRef("pk"))))
        for event in left_out.iterator():
            restrictions = self._own(event)
            restrictions.was_serious |= event.harm in SERIOUS_HARMS
            self._of_left_out[event.duplicate_of_id or event.pk] |= restrictions
        self._other_managers = _managers_of_units_left_out(exported)

    def of(self, event: Event) -> Restrictions:
        counted_id = event.duplicate_of_id or event.pk
        of_left_out = self._of_left_out.get(counted_id, Restrictions())
        of_other_units = Restrictions(kept_from=self._other_managers.get(counted_id, set()))
        return self._own(event) | of_left_out | of_other_units

    def leave_out_a_report_of(self, event: Event) -> bool:
        return event.pk in self._of_left_out

    def _own(self, event: Event) -> Restrictions:
        return Restrictions(
            officers_only=event.officers_only,
            kept_from=self._excluded.get(event.pk, set()),
            legal_hold=event.legal_hold,
            was_serious=event.was_graded_serious,
        )


def _excluded_usernames() -> dict[int, set[str]]:
    usernames = defaultdict(set)
    with_account = Event.excluded.through.objects.values_list("event", "user__username")
    awaited = AwaitedExclusion.objects.values_list("event", "username")
    for event_id, username in [*with_account, *awaited]:
        usernames[event_id].add(username)
    return usernames


def _managers_of_units_left_out(exported: QuerySet[Event]) -> dict[int, set[str]]:
    """By counted event. “Kept from the manager” also covers units that no exported row names."""
    kept = kept_from_managers()
    covered = set(kept.values_list(COUNTED_ID, "unit")) | set(kept.values_list(COUNTED_ID, "reports__unit"))
    named = set(kept.filter(pk__in=exported.values("pk")).values_list(COUNTED_ID, "unit"))
    managers_of = defaultdict(set)
    for unit_id, username in Grant.objects.exclude(unit=None).values_list("unit", "user__username"):
        managers_of[unit_id].add(username)
    usernames: dict[int, set[str]] = defaultdict(set)
    for counted_id, unit_id in covered - named:
        usernames[counted_id] |= managers_of[unit_id]
    return usernames
