"""What an export must say of who is kept from each event, and of how long it is kept.

Linked reports share their restrictions. Where an export leaves some of them out, the rest stand in for them.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.id_sets import Ids, among
from pse_reporting.events.linking import COUNTED_ID, with_linked
from pse_reporting.events.models import SERIOUS_HARMS, Event
from pse_reporting.events.visibility import kept_from_managers, visible_to
from pse_reporting.exchange.models import AwaitedExclusion


@dataclass
class Restrictions:
    officers_only: bool = False
    kept_from: set[str] = field(default_factory=set)  # These are usernames.
    legal_hold: str = ""
    was_serious: bool = False

    def joined_with(self, more: "Restrictions") -> "Restrictions":
        return Restrictions(
            officers_only=self.officers_only or more.officers_only,
            kept_from=self.kept_from | more.kept_from,
            legal_hold=self.legal_hold or more.legal_hold,
            was_serious=self.was_serious or more.was_serious,
        )


class ExportedRestrictions:
    """The restrictions of each event of one export."""

    def __init__(self, exported: Ids) -> None:
        self._excluded = _excluded_usernames()
        self._of_left_out = self._of_reports_left_out(exported)
        self._managers_left_out = _managers_of_units_left_out(exported)

    def of(self, event: Event) -> Restrictions:
        counted_id = _counted_id(event)
        restrictions = self._own(event)
        if counted_id in self._of_left_out:
            restrictions = restrictions.joined_with(self._of_left_out[counted_id])
        if counted_id in self._managers_left_out:
            restrictions = restrictions.joined_with(
                Restrictions(kept_from=self._managers_left_out[counted_id])
            )
        return restrictions

    def leave_out_a_report_of(self, event: Event) -> bool:
        return event.pk in self._of_left_out

    def _of_reports_left_out(self, exported: Ids) -> dict[int, Restrictions]:
        """By the id of the counted event."""
        duplicates = visible_to(OPERATOR, uncounted=True).filter(duplicate_of__isnull=False)
        by_counted_id: dict[int, Restrictions] = defaultdict(Restrictions)
        for event in with_linked(duplicates).exclude(among(exported)).iterator():
            restrictions = self._own(event)
            if event.harm in SERIOUS_HARMS:
                restrictions.was_serious = True
            counted_id = _counted_id(event)
            by_counted_id[counted_id] = by_counted_id[counted_id].joined_with(restrictions)
        return by_counted_id

    def _own(self, event: Event) -> Restrictions:
        return Restrictions(
            officers_only=event.officers_only,
            kept_from=self._excluded.get(event.pk, set()),
            legal_hold=event.legal_hold,
            was_serious=event.was_graded_serious,
        )


def _counted_id(event: Event) -> int:
    return event.duplicate_of_id or event.pk


def _excluded_usernames() -> dict[int, set[str]]:
    """By the id of the event."""
    usernames = defaultdict(set)
    with_account = Event.excluded.through.objects.values_list("event", "user__username")
    awaited = AwaitedExclusion.objects.values_list("event", "username")
    for event_id, username in [*with_account, *awaited]:
        usernames[event_id].add(username)
    return usernames


def _managers_of_units_left_out(exported: Ids) -> dict[int, set[str]]:
    """By counted event. “Kept from the manager” also covers units that no exported row names."""
    kept = kept_from_managers()
    covered = set(kept.values_list(COUNTED_ID, "unit"))
    covered.update(kept.values_list(COUNTED_ID, "reports__unit"))
    covered.update(kept.exclude(arose_on=None).values_list(COUNTED_ID, "arose_on"))
    named = set(kept.filter(among(exported)).values_list(COUNTED_ID, "unit"))
    managers_of = defaultdict(set)
    grants = Grant.objects.filter(role=Role.MANAGER)
    for unit_id, division_unit_id, username in grants.values_list(
        "unit", "division__units", "user__username"
    ):
        if unit_id or division_unit_id:
            managers_of[unit_id or division_unit_id].add(username)
    usernames: dict[int, set[str]] = defaultdict(set)
    for counted_id, unit_id in covered - named:
        usernames[counted_id] |= managers_of[unit_id]
    return usernames
