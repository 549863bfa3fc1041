"""How a model says what its text can hold, and which event its rows belong to.

Redaction, retention, the purge of the database's files and the check before publishing all follow from
these declarations. They are no part of a field's definition, so they need no migration.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from django.db import models

AnyField = TypeVar("AnyField", bound="models.Field[Any, Any]")

REMOVED = "[removed]"  # Redaction leaves this in the place of the words that it takes out.

_TEXT_FIELDS = (models.CharField, models.TextField, models.JSONField, models.BinaryField)


class Content(Enum):
    """What a field can hold. The function with the same name explains each."""

    PERSONAL = auto()
    PUBLISHED = auto()
    COPIED = auto()
    DERIVED = auto()
    NEUTRAL = auto()


@dataclass(frozen=True)
class Declaration:
    content: Content
    only_if: models.Q | None = None
    is_query_string: bool = False


@dataclass(frozen=True)
class EventPath:
    """The lookup that leads from a model to its events. Set it as the model's `belongs_to`.

    A row is deleted with the events at `lookup`. It can also tell of those at `also_about`.
    Where `lookup` can lead nowhere, `or_else` has the other ways. A row with none belongs to no event.
    """

    lookup: str
    also_about: str | None = None
    or_else: tuple[str, ...] = ()

    @property
    def lookups(self) -> list[str]:
        return [self.lookup, *self.or_else]


NO_EVENT = None


def personal(field: AnyField, *, only_if: models.Q | None = None, is_query_string: bool = False) -> AnyField:
    """A person's words, or their file, which could name someone. With `only_if`, just in those rows."""
    return _declared(field, Declaration(Content.PERSONAL, only_if, is_query_string))


def published(field: AnyField) -> AnyField:
    """A person's words that anyone may come to read. They are checked for identifiers first."""
    return _declared(field, Declaration(Content.PUBLISHED))


def copied(field: AnyField) -> AnyField:
    """Copied from a personal field. Whatever is removed there goes here too, without asking."""
    return _declared(field, Declaration(Content.COPIED))


def derived(field: AnyField) -> AnyField:
    """Made from personal fields by the worker, which makes it again after an erasure."""
    return _declared(field, Declaration(Content.DERIVED))


def neutral(field: AnyField) -> AnyField:
    """Nothing that was written about an event here: codes, digests, settings, accounts, terms, libraries."""
    return _declared(field, Declaration(Content.NEUTRAL))


def declaration_of(field: "models.Field[Any, Any]") -> Declaration | None:
    """None if it has none. A field with choices needs none, since nobody can write in it."""
    if field.choices:
        return Declaration(Content.NEUTRAL)
    return getattr(field, "declaration", None)


def text_fields(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if isinstance(field, _TEXT_FIELDS)]


def fields_holding(model: type[models.Model], *contents: Content) -> list["models.Field[Any, Any]"]:
    fields = []
    for field in text_fields(model):
        declaration = declaration_of(field)
        if declaration and declaration.content in contents:
            fields.append(field)
    return fields


def event_path(model: type[models.Model]) -> EventPath | None:
    return getattr(model, "belongs_to", NO_EVENT)


def _declared(field: AnyField, declaration: Declaration) -> AnyField:
    field.declaration = declaration  # type: ignore[attr-defined]
    return field
