"""A person's harm, and how an event's own grade and those of its people are kept in step."""

from collections.abc import Iterable

from pse_reporting.events.harm import worst
from pse_reporting.events.models import SERIOUS_HARMS, Harm, Person, PersonDetails, PersonRole

HARM_FIELDS = ("physical_harm", "psychological_harm")

# Unlike two reports of one harm, these grades are of different harms. "No harm" cannot settle an unknown one.
_MILDEST_FIRST = ["", Harm.NONE, Harm.UNKNOWN, Harm.MILD, Harm.MODERATE, Harm.SEVERE, Harm.DEATH]


def rank(harm: str) -> int:
    return _MILDEST_FIRST.index(harm)


def harm_of_person(person: PersonDetails) -> str:
    return max(person.physical_harm, person.psychological_harm, key=rank)


def harm_of_people(people: Iterable[PersonDetails]) -> str:
    return max(map(harm_of_person, people), key=rank, default="")


def persons_harm_to_act_on(person: Person) -> str:
    """Candour follows the higher grade until an officer accepts a lower one."""
    return worst(harm_of_person(person), person.unaccepted_harm)


def is_harm(grade: str) -> bool:
    return grade in (Harm.MILD, *SERIOUS_HARMS)


def without_bystanders(people: Iterable[Person]) -> list[Person]:
    """Those whom the event's `harm` and `affected` speak of: all but the witnesses who came to no harm."""
    return [person for person in people if not _is_bystander(person)]


def _is_bystander(person: Person) -> bool:
    return person.role == PersonRole.WITNESS and harm_of_person(person) in ("", Harm.NONE)


def grades_at_most(person: PersonDetails, harm: str) -> dict[str, str]:
    return {
        "physical_harm": min(person.physical_harm, harm, key=rank),
        "psychological_harm": min(person.psychological_harm, harm, key=rank),
    }


def grades_coming_to(person: PersonDetails, harm: str) -> dict[str, str]:
    """One grade for the whole person goes to their physical harm, unless the other was the worse."""
    grades = grades_at_most(person, harm)
    is_mainly_psychological = rank(person.psychological_harm) > rank(person.physical_harm)
    if is_mainly_psychological and is_harm(person.psychological_harm):
        grades["psychological_harm"] = harm
    else:
        grades["physical_harm"] = harm
    return grades
