"""The plain words of a question: grammar, harm, kinds of event and who was affected."""

from collections.abc import Iterator, Mapping

from patterns.named_days import WEEKDAYS
from pse_reporting.events.harm import at_least
from pse_reporting.events.models import Affected, Harm, Kind, Status
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.scales.harm_levels import HarmLevel
from pse_reporting.insights.questions.meanings import Field, Meaning, Role, Value

EVENT_NOUNS = ["event", "incident", "error", "problem", "issue", "mistake", "case", "concern", "report"]
PLACED_BY_WORD = {
    "found": PlacedBy.FOUND,
    "discovered": PlacedBy.FOUND,
    "arose": PlacedBy.AROSE,
    "arise": PlacedBy.AROSE,
    "arising": PlacedBy.AROSE,
    "originate": PlacedBy.AROSE,
    "originated": PlacedBy.AROSE,
}

# A word belongs here only if leaving it out can never change which events are meant.
_PHRASES_BY_ROLE = {
    Role.FILLER: (
        "a, an, any, all, our, we, us, me, i, you, there, that, which, who, what, how, of, for, to, by, "
        "from, as, but, also, either, only, just, please, tell, give, know, want to, like to, would, can, "
        "could, let, see, seen, find, get, got, being, been, be, about, so far, to date, ever, overall, "
        "altogether, in all, all time, of all time, on record, times, anyone, anybody, someone, people, "
        "safety, patient safety, clinical, adverse, trust, hospital, organisation, whole, across, still, "
        "currently, now, right now, actually, exactly, graded, rated, classed, classified, tagged, level, "
        "place, during, due to, because of, linked to, associated with, relating to, concerning, regarding, "
        "mention, mentions, mentioned, mentioning, where, when, experience, experienced, usually, often, "
        "figures, after a, following a, thanks"
    ),
    Role.VERB: (
        "is it, was it, "
        "is, are, was, were, has, have, had, do, does, did, cause, causes, caused, causing, result in, "
        "results in, resulted in, resulting in, lead to, leads to, led to, leading to, ended in, end in, "
        "came to, come to, suffer, suffered, sustained, given, made, affect, affects, affected, affecting"
    ),
    Role.EVENTS: ", ".join([*EVENT_NOUNS, "episodes", "occurrences", "instances", "ones"]),
    Role.PLACE: "ward, unit, department, dept, site, area",
    Role.PATIENTS: "patient, pt, pts",
    Role.OWN_UNITS: "my ward, my unit, our ward, our unit, this ward, this unit, my department, my area",
    Role.IN: "in, on, at, within",
    Role.WITH: "with, involve, involves, involved, involving",
    Role.AND: "and, &, plus, as well as",
    Role.OR: "or, nor, /, and / or",
    Role.COMMA: ",",
    Role.BOTH: "both",
    Role.NOT: (
        "not, non, neither, without, except, except for, excluding, exclude, other than, apart from, "
        "aside from, besides, outside, not including, not counting, leaving out, ignoring, unrelated to"
    ),
    Role.REPORTED: (
        "reported, logged, filed, submitted, raised, recorded, received, we report, we reported, we log, "
        "file, submit"
    ),
    Role.HAPPENED: ", ".join(
        [
            "happen, happens, happened, happening, occur, occurs, occurred, occurring, took place",
            *PLACED_BY_WORD,
        ]
    ),
    # These hold a word that is understood alone, and mean something that no filter can say.
    Role.UNKNOWN: (
        "by staff, from staff, by patient, by visitor, staff error, staff reported, never event, other"
    ),
}

_GRADES = [Harm.NONE, Harm.MILD, Harm.MODERATE, Harm.SEVERE, Harm.DEATH]
_NAMES_OF_GRADE = {
    Harm.MILD: ["mild", "low", "minor", "minimal", "mildly"],
    Harm.MODERATE: ["moderate", "moderately"],
    Harm.SEVERE: ["severe", "severely"],
    Harm.DEATH: ["death", "fatal"],
}
_HARM_NOUNS = ["harm", "injury", "injuries", "harmed", "injured", "hurt"]
_OR_WORSE = [
    "or worse",
    "or above",
    "and above",
    "or higher",
    "or more",
    "or greater",
    "and worse",
    "+",
    "plus",
]
_OR_MILDER = ["or less", "or below", "and below", "or lower"]


def plain_meanings(harm_levels: Mapping[str, HarmLevel]) -> Iterator[tuple[str, Meaning]]:
    """The hospital's names for harm come before the usual ones, so they are the likelier meaning."""
    for role, phrases in _PHRASES_BY_ROLE.items():
        for phrase in phrases.split(", "):
            yield phrase, role
    yield from _own_harms(harm_levels)
    yield from _harms(harm_levels)
    yield from _circumstances()
    yield from _weekdays()


def _own_harms(harm_levels: Mapping[str, HarmLevel]) -> Iterator[tuple[str, Value]]:
    for level in harm_levels.values():
        if not level.is_renamed:
            continue
        yield level.name, Value.of(Field.HARM, level.grade)
        if level.grade in _NAMES_OF_GRADE:
            yield from _phrases_of_grade(Harm(level.grade), level.name.casefold().removesuffix(" harm"))
        else:
            yield f"{level.name} harm", Value.of(Field.HARM, level.grade)


def _harms(harm_levels: Mapping[str, HarmLevel]) -> Iterator[tuple[str, Value]]:
    for grade, names in _NAMES_OF_GRADE.items():
        for name in names:
            yield from _phrases_of_grade(grade, name)

    any_harm = Value.of(Field.HARM, *at_least(Harm.MILD))
    serious_harm = harm_levels[Harm.MODERATE].in_a_sentence
    note = f"“{{words}}” is read as {serious_harm} or worse."
    serious = Value.of(Field.HARM, *at_least(Harm.MODERATE), note=note)
    for noun in _HARM_NOUNS:
        yield noun, any_harm
        yield f"no {noun}", Value.of(Field.HARM, Harm.NONE)
        yield f"unknown {noun}", Value.of(Field.HARM, Harm.UNKNOWN)
        for adjective in ("serious", "seriously", "significant"):
            yield f"{adjective} {noun}", serious
        for link in ("or", "and", "/", "to"):
            for mild in _NAMES_OF_GRADE[Harm.MILD]:
                yield f"no {link} {mild} {noun}", Value.of(Field.HARM, Harm.NONE, Harm.MILD)
    yield "serious", serious
    for phrase in ("harmful", "injurious", "some harm", "any level of harm"):
        yield phrase, any_harm
    for phrase in ("harmless", "unharmed", "uninjured", "unhurt"):
        yield phrase, Value.of(Field.HARM, Harm.NONE)
    for phrase in ("died", "die", "fatality", "fatalities"):
        yield phrase, Value.of(Field.HARM, Harm.DEATH)
    for phrase in ("harm not known", "harm unknown"):
        yield phrase, Value.of(Field.HARM, Harm.UNKNOWN)


def _phrases_of_grade(grade: Harm, name: str) -> Iterator[tuple[str, Value]]:
    place = _GRADES.index(grade)
    this_or_worse = Value.of(Field.HARM, *_GRADES[place:])
    for noun in ["", *_HARM_NOUNS]:
        yield f"{name} {noun}", Value.of(Field.HARM, grade)
        yield f"at least {name} {noun}", this_or_worse
        yield f"less than {name} {noun}", Value.of(Field.HARM, *_GRADES[:place])
        for worse in ("more than", "worse than", "above"):
            yield f"{worse} {name} {noun}", Value.of(Field.HARM, *_GRADES[place + 1 :])
        for ending in _OR_WORSE:
            yield f"{name} {noun} {ending}", this_or_worse
            yield f"{name} {ending} {noun}", this_or_worse
        for ending in _OR_MILDER:
            yield f"{name} {noun} {ending}", Value.of(Field.HARM, *_GRADES[: place + 1])
        for last_place in range(place + 1, len(_GRADES)):
            for last_name in _NAMES_OF_GRADE[_GRADES[last_place]]:
                yield f"{name} to {last_name} {noun}", Value.of(Field.HARM, *_GRADES[place : last_place + 1])


def _circumstances() -> Iterator[tuple[str, Value]]:
    phrases_by_value = {
        Value.of(Field.KIND, Kind.NEAR_MISS): "near miss, near misses, good catch, good catches, close call",
        Value.of(Field.KIND, Kind.UNSAFE_CONDITION): "unsafe condition, hazard",
        Value.of(Field.KIND, Kind.INCIDENT): "actual incident, reached patient, reach patient",
        Value.of(Field.AFFECTED, Affected.STAFF): "staff, against staff, staff member, member of staff",
        Value.of(Field.AFFECTED, Affected.VISITOR): "visitor",
        Value.of(Field.AFFECTED, Affected.PATIENT): "to patient, affected patient, affecting patient",
        Value.of(Field.STATUS, *Status.open()): "open, outstanding, unresolved, remain open",
        Value.of(Field.STATUS, Status.CLOSED): "closed",
        Value.of(Field.STATUS, Status.IN_REVIEW): "in review, under review, under investigation",
    }
    for value, phrases in phrases_by_value.items():
        for phrase in phrases.split(", "):
            yield phrase, value


def _weekdays() -> Iterator[tuple[str, Value]]:
    *working_days, saturday, sunday = WEEKDAYS
    yield "weekend", Value.of(Field.WEEKDAY, saturday, sunday)
    yield "weekday", Value.of(Field.WEEKDAY, *working_days)
    for weekday in WEEKDAYS:
        yield weekday, Value.of(Field.WEEKDAY, weekday)
