"""The identifier check on a form. Each identifier has a key, by which a button replaces or approves it."""

from collections.abc import Collection, Container, Iterable

from django.db.models import Model

from pse_reporting.privacy.queries import Flagged, Marked, flagged_in, keys_of, values_with


def as_marked(flagged: Iterable[Flagged]) -> list[Marked]:
    return [_marked(each) for each in flagged]


def approved_words(row: Model, keys: Container[str]) -> list[str]:
    """The words of the identifiers that have these keys."""
    approved = []
    for text in as_marked(flagged_in(row)):
        approved += [identifier.text for identifier in text.identifiers if text.key(identifier) in keys]
    return approved


def replace_identifiers(row: Model, keys: Collection[str]) -> None:
    """Replace those that have these keys in the row's words, without saving it."""
    new_words = {}
    for flagged in flagged_in(row):
        text = _marked(flagged)
        kept_keys = set(keys_of([text])) - set(keys)
        new_words[flagged.text] = text.keeping(kept_keys)
    for name, value in values_with(row, new_words).items():
        setattr(row, name, value)


def _marked(flagged: Flagged) -> Marked:
    text = flagged.text
    return Marked(f"{text.field.name} {text.position}", text.words, flagged.identifiers)
