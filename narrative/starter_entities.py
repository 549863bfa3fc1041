"""The drugs, devices and conditions that are known from the start."""

import csv
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from narrative.gazetteer import Gazetteer, singular
from narrative.sentences import Span


class StarterEntity(NamedTuple):
    """One `phrase` for a thing, with the thing's `kind` and its usual `name`."""

    phrase: str
    kind: str
    name: str


@cache
def starter_entities() -> list[StarterEntity]:
    """Return each way of writing each of them."""
    table = (files("narrative") / "data" / "entities.csv").read_text(encoding="utf-8")
    entities = []
    for row in csv.DictReader(table.splitlines()):
        for phrase in (row["name"], *row["also written"].split(";")):
            entities.append(StarterEntity(phrase, row["kind"], row["name"]))
    return entities


def conditions_in(text: str, span: Span | None = None) -> Iterator[tuple[Span, str]]:
    """Take a text, and yield the span and the usual name of each condition in it, or in that `span` of it."""
    return _conditions().find(text, span)


@cache
def _conditions() -> Gazetteer[str]:
    phrases = [(entity.phrase, entity.name) for entity in starter_entities() if entity.kind == "condition"]
    return Gazetteer(phrases, singular)
