"""A text as steps: what was done and what was seen, in order, with any times stated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import time
from enum import StrEnum
from itertools import pairwise
from typing import Any

from narrative.assertions import Assertion, Assertions
from narrative.entities import EntityFinder, EntityKind
from narrative.expressions import one_word_of
from narrative.gazetteer import Gazetteer
from narrative.relations import Relation, relations_in
from narrative.sentences import Span, sentence_spans, text_in
from narrative.times import time_stated
from narrative.words import word_set

PERSON = "person"
_MINUTES_A_DAY = 24 * 60

_PERCEIVING = word_set(
    """see note notice observe find identify discover detect reveal show demonstrate indicate suggest
    confirm visualize visualise appreciate encounter hear feel smell realise realize think believe know
    understand report complain state say deny spot read be have appear seem look remain become contain
    consist occur happen tolerate measure lack persist want wish"""
)
# What befalls someone is observed, though they are the subject.
_BEFALLING = word_set(
    """fall slip slide trip stumble collapse faint vomit bleed die deteriorate improve worsen develop
    sustain suffer experience recover wake rise drop increase decrease fail leak break alarm sound expire"""
)
_CHANGING_AN_AMOUNT = word_set("increase decrease drop")

_PASSIVE_AUXILIARY = re.compile(r"(?:was|were|is|are|ha\w+ been)\b", re.IGNORECASE)
_WHAT_IS_DONE = one_word_of("procedure operation an(?:a)?esthe action treatment plan intervention")
_HEADING_OF_AN_ACTIVITY = re.compile(f"(?:(?:title|name) of )?{_WHAT_IS_DONE}", re.IGNORECASE)
_WORDS_FOR_PEOPLE = one_word_of(
    r"""I we he she they patient pt nurse doctor dr surgeon staff team hca porter pharmacist midwife
    registrar consultant colleague relative visitor daughter son wife husband mother baby child lady
    gentleman man woman an(?:a)?esthe\w+ist"""
)
_PEOPLE = re.compile(rf"\b{_WORDS_FOR_PEOPLE}s?\b", re.IGNORECASE)
_LAST_WORD = re.compile(r"\b\w+\Z")
_ANY_LETTER = re.compile(r"[^\W\d]")

_DAY = re.compile(
    r"""
    \b (?:mon|tues|wednes|thurs|fri|satur|sun)day
    | \b \d{1,2} (?:st|nd|rd|th)? [ ] (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
    | (?<=\bon[ ]) \d{1,2}/\d{1,2}
    | \b yesterday
    | \b today
    | \b day [ ] \d
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ANOTHER_DAY = re.compile(
    r"""
    \b (?:
        (?:next|following|previous) [ ] (?:day|week)
        | days? [ ] (?:later|before|earlier)
    ) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)


class StepKind(StrEnum):
    """Whether a step is something that was done, or something that was seen."""

    ACTIVITY = "activity"
    OBSERVATION = "observation"


@dataclass(frozen=True)
class Step:
    """One relation as a step, with its `span` in characters.

    `types` has each `EntityKind` in its arguments, and `PERSON` if one is a person. `about` names the terms
    and entities that it mentions. `clock` is the time of day that it states, if any.
    """

    span: Span
    kind: StepKind
    relation: Relation
    types: frozenset[str]
    about: tuple[str, ...]
    assertion: Assertion
    clock: time | None


def timeline(text: str, entities: EntityFinder, terms: Gazetteer[Any] | None = None) -> list[Step]:
    """Take a text, an entity finder and any further `terms` to look for, and return the text's steps.

    They are in the order told, except that within one day and night, steps with times follow the clock.
    If the text names several days, no step has a time.
    """
    steps: list[Step] = []
    for span in sentence_spans(text):
        steps += steps_in(text, span, entities, terms, fragments=True)
    if spans_days(text):
        return [replace(step, clock=None) for step in steps]
    return _in_clock_order(steps)


def spans_days(text: str) -> bool:
    """Take a text, and return whether it names several days, so that a time alone places nothing."""
    days = {day.lower() for day in _DAY.findall(text)}
    return len(days) > 1 or bool(_ANOTHER_DAY.search(text))


def steps_in(
    text: str,
    span: Span,
    entities: EntityFinder,
    terms: Gazetteer[Any] | None = None,
    *,
    fragments: bool = False,
) -> Iterator[Step]:
    """Take what `timeline` does and the `span` of one sentence, and yield that sentence's steps as written.

    With `fragments`, a sentence that has no verb, such as "BP 80/40", is one observation.
    """
    sentence = text_in(text, span)
    sentence_start, _ = span
    assertions = Assertions(sentence)
    relations = relations_in(text, span)
    if fragments and not relations and _ANY_LETTER.search(sentence):
        no_phrase = (sentence_start, sentence_start)
        relations = [Relation(subject=None, phrase=no_phrase, object=span, normalised="be", verb="be")]

    previous_end = None
    for relation in relations:
        _, end = relation.span
        subject = _Argument.of(text, relation.subject, entities)
        object_ = _Argument.of(text, relation.object, entities)
        term_names = [str(term) for _, term in terms.find(text, relation.span)] if terms else []
        is_activity = _is_activity(text, relation, subject, object_)
        telling = _telling_position(relation) - sentence_start
        start = sentence_start if previous_end is None else _start_of_later_step(text, relation, previous_end)
        yield Step(
            span=(start, end),
            kind=StepKind.ACTIVITY if is_activity else StepKind.OBSERVATION,
            relation=relation,
            types=frozenset(subject.types | object_.types),
            about=_without_repeats([*term_names, *subject.names, *object_.names]),
            assertion=assertions.of((telling, telling + 1)),
            clock=time_stated(text, (previous_end or sentence_start, end)),
        )
        previous_end = end


@dataclass(frozen=True)
class _Argument:
    """What a relation's subject or object mentions."""

    types: set[str] = field(default_factory=set)
    names: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, span: Span | None, entities: EntityFinder) -> "_Argument":
        argument = cls()
        if span is None:
            return argument
        for _, (kind, name) in entities.known(text, span):
            argument.types.add(kind)
            argument.names.append(name)
        if _PEOPLE.search(text, *span):
            argument.types.add(PERSON)
        return argument


def _is_activity(text: str, relation: Relation, subject: _Argument, object_: _Argument) -> bool:
    phrase = text_in(text, relation.phrase)
    if ":" in phrase and relation.subject:
        return bool(_HEADING_OF_AN_ACTIVITY.match(text, *relation.subject))
    if relation.verb == "have":
        return EntityKind.DRUG in object_.types  # "Had her warfarin" is done, and "had a rash" is seen.
    if relation.verb in _PERCEIVING:
        return False
    if relation.verb in _BEFALLING:
        is_about_a_drug = EntityKind.DRUG in subject.types or EntityKind.DRUG in object_.types
        changes_a_dose = is_about_a_drug and relation.verb in _CHANGING_AN_AMOUNT
        return changes_a_dose or bool(_PASSIVE_AUXILIARY.match(phrase))

    is_passive = relation.normalised.startswith("be ")
    if is_passive or PERSON in subject.types:
        return True
    # What a condition or a device does is observed.
    return subject.types.isdisjoint({EntityKind.CONDITION, EntityKind.DEVICE})


def _start_of_later_step(text: str, relation: Relation, previous_end: int) -> int:
    """A step that shares its subject with an earlier one starts at its own verb, or the "who" of "who'd"."""
    start, _ = relation.span
    phrase_start, _ = relation.phrase
    if start > previous_end:
        return start
    joined_word = _LAST_WORD.search(text, previous_end, phrase_start)
    return joined_word.start() if joined_word else phrase_start


def _telling_position(relation: Relation) -> int:
    """A position in the word whose assertion is the whole step's, which is usually its phrase's last word.

    What is denied is the object, and a fragment's last word tells whether anything in it is.
    """
    phrase_start, end = relation.phrase
    is_fragment = phrase_start == end
    if relation.object and (is_fragment or relation.verb == "deny"):
        _, end = relation.object
    return end - 2  # This is the last character but one.


def _without_repeats(names: list[str]) -> tuple[str, ...]:
    """Each name once, whatever its case: spelt as it first came, and placed where it last came."""
    spellings: dict[str, str] = {}
    for name in names:
        first_spelling = spellings.pop(name.lower(), name)
        spellings[name.lower()] = first_spelling
    return tuple(spellings.values())


def _in_clock_order(steps: list[Step]) -> list[Step]:
    """A step with no time stays behind the one told before it."""
    before_any_time: list[Step] = []
    steps_by_minute: dict[int, list[Step]] = {}
    current = before_any_time
    for step in steps:
        if step.clock:
            current = steps_by_minute.setdefault(60 * step.clock.hour + step.clock.minute, [])
        current.append(step)

    ordered = before_any_time
    for minute in _from_the_longest_gap(sorted(steps_by_minute)):
        ordered += steps_by_minute[minute]
    return ordered


def _from_the_longest_gap(minutes: list[int]) -> list[int]:
    """The story starts after the longest gap on the clock, so that a night shift runs past midnight."""
    if not minutes:
        return []
    gaps = [(later - earlier) % _MINUTES_A_DAY for earlier, later in pairwise([minutes[-1], *minutes])]
    first = gaps.index(max(gaps))
    return minutes[first:] + minutes[:first]
