"""The texts in a row's declared fields. A field of JSON, or a query string, holds several."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.db.models import BinaryField, Field, Model

from pse_reporting import declare


@dataclass(frozen=True, eq=False)
class Text:
    """One string in a row."""

    row: Model
    field: "Field[Any, Any]"
    position: int  # among the field's texts
    words: str


def readable_fields(model: type[Model], *contents: declare.Content) -> list["Field[Any, Any]"]:
    return [field for field in declare.fields_holding(model, *contents) if not isinstance(field, BinaryField)]


def binary_fields(model: type[Model], *contents: declare.Content) -> list["Field[Any, Any]"]:
    """Files and vectors, in which no name can be looked for."""
    return [field for field in declare.fields_holding(model, *contents) if isinstance(field, BinaryField)]


def texts_of(row: Model, *contents: declare.Content) -> Iterator[Text]:
    for field in readable_fields(type(row), *contents):
        value = field.value_from_object(row)
        for position, words in enumerate(texts_in(field, value)):
            yield Text(row, field, position, words)


def texts_in(field: "Field[Any, Any]", value: Any) -> list[str]:
    """They are gathered by the walk that rewrites them, so that both count positions alike."""
    found = []

    def note(words: str) -> str:
        found.append(words)
        return words

    _rewritten(field, value, note)
    return found


def values_with(row: Model, new_words: Mapping[Text, str]) -> dict[str, Any]:
    """By name, the row's fields that have one of these texts, with its new words in its place."""
    by_field: dict[Field[Any, Any], dict[int, str]] = defaultdict(dict)
    for text, words in new_words.items():
        by_field[text.field][text.position] = words
    return {field.name: _value_with(row, field, by_position) for field, by_position in by_field.items()}


def _value_with(row: Model, field: "Field[Any, Any]", by_position: Mapping[int, str]) -> Any:
    positions = count()

    def new_or_same(words: str) -> str:
        return by_position.get(next(positions), words)

    value = _rewritten(field, field.value_from_object(row), new_or_same)
    # The mark that stands for a short name is longer than the name, and could overflow the field.
    return value[: field.max_length] if field.max_length else value


def _rewritten(field: "Field[Any, Any]", value: Any, rewrite: Callable[[str], str]) -> Any:
    declaration = declare.declaration_of(field)
    if declaration and declaration.is_query_string:
        return urlencode([(name, rewrite(words)) for name, words in parse_qsl(value)])
    return _each_text_rewritten(value, rewrite)


def _each_text_rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_text_rewritten(item, rewrite) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text_rewritten(item, rewrite) for item in value]
    return rewrite(value) if isinstance(value, str) else value
