"""Events that have happened although a corrective action should have prevented them."""

from collections.abc import Iterable

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR, Actor
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.reviews.corrective_actions.aims import should_prevent, terms_by_axis
from pse_reporting.reviews.investigations.sight import reviews_drawing_on
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue


def recurrences(actor: Actor, events: Iterable[Event]) -> dict[int, list[Action]]:
    """For each event, the completed actions that should have prevented it.

    An action is worded for an owner who sees none of its events, so whoever sees the recurrence may read
    its name, unless one of those events is kept from them.
    """
    done = (
        Action.objects.filter(done_on__isnull=False, dropped=False)
        .exclude(review__in=reviews_drawing_on(scope_of(actor).kept_ids))
        .prefetch_related("terms", "units")
    )
    terms = catalogue()
    wanted = [
        (action, terms_by_axis(action, terms), {unit.pk for unit in action.units.all()}) for action in done
    ]
    found = {}
    for event in events:
        held = {above for term_id in event.term_ids() for above in terms.ancestors(terms.terms[term_id])}
        found[event.pk] = [
            action
            for action, groups, units in wanted
            if groups and event.day and action.done_on and event.day > action.done_on
            if (not units or event.unit_id in units) and not any(map(held.isdisjoint, groups))
        ]
    return found


def times_recurred(action: Action, viewer: User) -> int:
    """For its owner, who may see none of the events. Those that are kept from them are not counted."""
    if not (action.done_on and action.terms.all()):
        return 0
    later = visible_to(OPERATOR).filter(day__gt=action.done_on).exclude(pk__in=scope_of(viewer).kept_ids)
    return should_prevent(action, later).count()
