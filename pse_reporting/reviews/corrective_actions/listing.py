"""Listing corrective actions: by a filter, as a table to download, and on an event's page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Case, Count, Q, QuerySet, When

from ontology.tables import Writable, write_table
from pse_reporting.accounts.models import Installation, Unit, User, today
from pse_reporting.audit import log as audit
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.corrective_actions import owed
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to, following, reviewed_actions
from pse_reporting.reviews.models import Action

_OVERDUE = "overdue"
_RECORDED_LATE = "recorded_late"
_CHECK_DUE = "check_due"
STANDINGS = [
    *Action.State.choices,
    (_OVERDUE, "Overdue"),
    (_RECORDED_LATE, "Recorded after it was due"),
    (_CHECK_DUE, "Due for its later check"),
]


@dataclass(frozen=True)
class ActionFilter:
    """An action must meet every part that is filled in."""

    state: str = ""  # one of STANDINGS
    words: str = ""
    owner: User | None = None
    unit: Unit | None = None
    strength: int | None = None
    due_from: date | None = None
    due_to: date | None = None

    def applied(self, user: User, actions: QuerySet[Action]) -> QuerySet[Action]:
        if self.state:
            actions = actions.filter(_standing(self.state))
        if self.words:
            actions = actions.filter(Q(title__icontains=self.words) | Q(description__icontains=self.words))
        if self.owner:
            actions = actions.filter(owner=self.owner)
        if self.unit:
            actions = actions.filter(pk__in=_for_unit(user, self.unit).values("pk"))
        if self.strength:
            actions = actions.filter(strength=self.strength)
        if self.due_from:
            actions = actions.filter(due_on__gte=self.due_from)
        if self.due_to:
            actions = actions.filter(due_on__lte=self.due_to)
        return actions


def _standing(name: str) -> Q:
    conditions: dict[str, Q] = {
        Action.State.TO_DO: owed.TO_DO,
        Action.State.WAITING: owed.WAITING,
        Action.State.ACCEPTED: Q(accepted_on__isnull=False),
        Action.State.UNVERIFIED: Q(dropped=False, done_on__isnull=False, accepted_on=None),
        Action.State.DROPPED: Q(dropped=True),
        _OVERDUE: owed.overdue_to_do(today()),
        _RECORDED_LATE: owed.RECORDED_LATE,
        _CHECK_DUE: owed.to_check_by(today()),
    }
    return conditions[name]


def count_actions_by_standing(actions: QuerySet[Action], standings: Iterable[str]) -> dict[str, int]:
    return actions.aggregate(**{name: Count("pk", filter=_standing(name)) for name in standings})


def _for_unit(user: User, unit: Unit) -> QuerySet[Action]:
    """Those that name it, or name none and follow an event there that the user may see."""
    events = visible_to(user, uncounted=True).filter(unit=unit)
    return Action.objects.filter(Q(units=unit) | (Q(units=None) & following(events)))


def actions_to_list(user: User) -> QuerySet[Action]:
    """What is still to do, or is due for its check, comes first, and of that the user's own.

    Then come those that were done, the latest first, and last the dropped ones.
    Each has an `owed_on`: the day for its next step, if it has one.
    """
    is_owed = owed.TO_DO | owed.to_check_by(today())
    settled_on = Case(When(is_owed, then=None), default="done_on")
    actions = actions_visible_to(user).select_related("owner").alias(is_someone_elses=~Q(owner=user))
    actions = actions.annotate(owed_on=Case(When(owed.TO_DO | owed.TO_CHECK, then=owed.OWED_ON)))
    return actions.order_by(
        "dropped", settled_on.desc(nulls_first=True), "is_someone_elses", owed.OWED_ON, "pk"
    )


def actions_of_event(user: User, event: Event) -> QuerySet[Action]:
    """Those that follow it, or a report that is linked to it, without a review."""
    return reviewed_actions(user).filter(event__in=counted_together(event))


_Columns = dict[str, Callable[[Action], object]]
_FOR_ITS_OWNER: _Columns = {
    "id": lambda action: action.pk,
    "action": lambda action: action.title,
    "description": lambda action: action.description,
    "owner": lambda action: action.owner,
    "strength": lambda action: action.get_strength_display(),
    "units": lambda action: "; ".join(unit.name for unit in action.units.all()),
    "measure": lambda action: action.measure,
    "state": lambda action: action.state.label,
    "decided_on": lambda action: action.decided_on,
    "due_on": lambda action: action.due_on,
    "done_on": lambda action: action.said_done_on,
    "recorded_on": lambda action: action.recorded_on,
    "recorded_by": lambda action: action.recorded_by,
    "days_recorded_late": lambda action: action.days_recorded_late,
    "evidence": lambda action: action.evidence,
    "accepted_on": lambda action: action.accepted_on,
    "accepted_by": lambda action: action.accepted_by,
    "check_on": lambda action: action.check_on,
    "checked_on": lambda action: action.checked_on,
}
_FOR_REVIEWERS: _Columns = {
    "review": lambda action: action.review,
    "event": lambda action: action.event,
    "check_result": lambda action: action.check_result,
}


def write_actions(out: Writable, user: User, actions: QuerySet[Action]) -> None:
    """As CSV, with no more of each than its page shows this user."""
    audit.record(user, "actions.exported", Installation.current())
    reviewed_ids = set(reviewed_actions(user).values_list("pk", flat=True))
    rows = []
    related = ("owner", "recorded_by", "accepted_by", "review", "event")
    for action in actions.select_related(*related).prefetch_related("units"):
        cells = [get(action) for get in _FOR_ITS_OWNER.values()]
        cells += [get(action) if action.pk in reviewed_ids else None for get in _FOR_REVIEWERS.values()]
        rows.append([str(cell or "") for cell in cells])
    write_table(out, [*_FOR_ITS_OWNER, *_FOR_REVIEWERS], rows)
