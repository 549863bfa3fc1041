"""A text as steps: what was done and what was seen, in order, with any times stated."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import time
from enum import StrEnum
from typing import Any

from narrative.assertions import Assertion, Assertions
from narrative.entities import EntityFinder, EntityKind
from narrative.gazetteer import Gazetteer
from narrative.relations import Relation, relations_in
from narrative.sentences import Span, sentence_spans
from narrative.times import _DAY, _LATER_DAY, _clock

PERSON = "person"


class StepKind(StrEnum):
    ACTIVITY = "activity"
    OBSERVATION = "observation"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PERCEIVING = _words(
    """see note notice observe find identify discover detect reveal show demonstrate indicate suggest
    confirm visualize visualise
    appreciate encounter hear feel smell realise realize think believe know understand report complain
    state say deny spot read
    be have appear seem look remain become contain consist occur happen tolerate measure lack persist
    want wish"""
)
# What befalls someone is observed, though they are the subject.
_BEFALLING = _words(
    """fall slip slide trip stumble collapse faint vomit bleed die deteriorate improve worsen develop
    sustain suffer experience
    recover wake rise drop increase decrease fail leak break alarm sound expire"""
)
_DOING_HEADING = re.compile(
    r"(?:(?:title|name) of )?(?:procedure|operation|an(?:a)?esthe|action|treatment|plan|intervention)",
    re.IGNORECASE,
)
_PEOPLE = re.compile(
    r"\b(?:I|we|he|she|they|patient|pt|nurse|doctor|dr|surgeon|staff|team|hca|porter|pharmacist"
    r"|midwife|registrar|consultant|colleague"
    r"|relative|visitor|daughter|son|wife|husband|mother|baby|child|lady|gentleman|man|woman"
    r"|an(?:a)?esthe\w+ist)s?\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Step:
    span: Span
    kind: StepKind
    relation: Relation
    types: frozenset[str]  # of the arguments
    about: tuple[str, ...]  # the entities and terms that they name
    assertion: Assertion
    clock: time | None


def classify(relation: Relation, text: str, types: Mapping[str, Collection[str]]) -> StepKind:
    """`types` has those of the "subject" and of the "object"."""
    is_passive = relation.normalised.startswith("be ") and relation.verb != "be"
    if ":" in text[slice(*relation.phrase)] and relation.subject:
        is_activity = bool(_DOING_HEADING.match(text, *relation.subject))
    elif relation.verb == "have":
        is_activity = EntityKind.DRUG in types["object"]  # "had her insulin"
    elif relation.verb in _PERCEIVING:
        is_activity = False
    elif relation.verb in _BEFALLING:
        is_activity = bool(
            re.match(r"(?i)(?:was|were|is|are|ha\w+ been)\b", text[slice(*relation.phrase)])
        ) or (
            relation.verb in ("increase", "decrease", "drop")
            and EntityKind.DRUG in {*types["subject"], *types["object"]}
        )
    else:
        is_activity = (
            is_passive
            or PERSON in types["subject"]
            or not {EntityKind.CONDITION, EntityKind.DEVICE} & set(types["subject"])
        )
    return StepKind.ACTIVITY if is_activity else StepKind.OBSERVATION


def steps_in(
    text: str,
    span: Span,
    entities: EntityFinder,
    terms: Gazetteer[Any] | None = None,
    *,
    fragments: bool = False,
) -> Iterator[Step]:
    """Of one sentence, as written."""
    assertions, found = Assertions(text[slice(*span)]), relations_in(text, span)
    if fragments and not found and re.search(r"[^\W\d]", text[slice(*span)]):
        found = [Relation(None, (span[0], span[0]), span, "be", "be")]  # "BP 80/40" is an observation
    for n, relation in enumerate(found):
        types: dict[str, set[str]] = {"subject": set(), "object": set()}
        about = [str(term) for _, term in terms.find(text, relation.span)] if terms else []
        for role, argument in (("subject", relation.subject), ("object", relation.object)):
            for _, (kind, name) in entities.known(text, argument) if argument else ():
                types[role].add(kind)
                about.append(name)
            types[role] |= {PERSON} if argument and _PEOPLE.search(text, *argument) else set()
        start = max(relation.span[0], found[n - 1].span[1] + 1) if n else span[0]
        start = min(start if not n or start == relation.span[0] else relation.phrase[0], relation.phrase[0])
        # What is denied is the object, and a fragment's last word tells whether anything in it is.
        is_about_object = relation.object and (
            relation.verb == "deny" or relation.phrase[0] == relation.phrase[1]
        )
        last_word = (
            (relation.object if relation.object and is_about_object else relation.phrase)[1] - 2 - span[0]
        )
        yield Step(
            (start, relation.span[1]),
            classify(relation, text, types),
            relation,
            frozenset(types["subject"] | types["object"]),
            tuple({name.lower(): name for name in reversed(about)}.values())[::-1],
            assertions.of((last_word, last_word + 1)),
            _clock(text, (found[n - 1].span[1] if n else span[0], relation.span[1])),
        )


def spans_days(text: str) -> bool:
    """Whether it names several days, so that a time alone places nothing."""
    return bool(_LATER_DAY.search(text)) or len({each.lower() for each in _DAY.findall(text)}) > 1


def timeline(text: str, entities: EntityFinder, terms: Gazetteer[Any] | None = None) -> list[Step]:
    """In the order told, except that within one day and night, steps with times follow the clock."""
    steps = [
        step
        for span in sentence_spans(text)
        for step in steps_in(text, span, entities, terms, fragments=True)
    ]
    if spans_days(text):
        return [replace(step, clock=None) for step in steps]
    blocks: list[list[Step]] = []
    for step in steps:
        if step.clock or not blocks:
            blocks.append([])
        blocks[-1].append(step)
    minutes = sorted(60 * block[0].clock.hour + block[0].clock.minute for block in blocks if block[0].clock)
    # The story starts after the longest gap on the clock, so that a night shift runs past midnight.
    first = max(
        zip(minutes[-1:] + minutes, minutes, strict=False),
        key=lambda pair: (pair[1] - pair[0]) % 1440,
        default=(0, 0),
    )[1]
    blocks.sort(
        key=lambda block: (
            (60 * block[0].clock.hour + block[0].clock.minute - first) % 1440 if block[0].clock else -1
        )
    )
    return [step for block in blocks for step in block]
