"""What an event's harm is. Software only compares the grades that people gave."""

from django.db.models import Q

from pse_reporting.events.models import SERIOUS_HARMS, Event, Harm

URGENT_HARMS = (Harm.SEVERE, Harm.DEATH)
# It is `is_serious`, as a condition on events.
IS_SERIOUS = Q(harm__in=SERIOUS_HARMS) | Q(unaccepted_harm__in=SERIOUS_HARMS)

# Any grade says more than none, so it prevails when two reports are counted as one.
_MILDEST_FIRST = ["", Harm.UNKNOWN, Harm.NONE, Harm.MILD, Harm.MODERATE, Harm.SEVERE, Harm.DEATH]


def at_least(least: str) -> list[str]:
    """This grade and every worse one."""
    return _MILDEST_FIRST[_MILDEST_FIRST.index(least) :]


def is_worse(harm: str, than: str) -> bool:
    return _MILDEST_FIRST.index(harm) > _MILDEST_FIRST.index(than)


def worst(*harms: str) -> str:
    return max(harms, key=_MILDEST_FIRST.index)


def is_graded(harm: str) -> bool:
    return harm not in ("", Harm.UNKNOWN)


def own_grade(event: Event) -> str:
    """The event's harm without the reports that are linked to it."""
    return event.harm if event.own_harm is None else event.own_harm


def harm_of(event: Event, linked: list[Event]) -> str:
    """The harm that the event counts with. `Event.harm` stores it, for lists and charts."""
    return worst(own_grade(event), *(own_grade(report) for report in linked))


def harm_to_act_on(event: Event) -> str:
    """Alerts, deadlines and the inbox follow the higher grade until an officer accepts a lower one."""
    return worst(event.harm, event.unaccepted_harm)


def is_serious(event: Event) -> bool:
    return harm_to_act_on(event) in SERIOUS_HARMS
