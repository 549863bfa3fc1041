"""The identifier check on a form. Each identifier has a key, by which a button replaces or approves it."""

from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Model
from django.http import HttpRequest

from pse_reporting import declare
from pse_reporting.privacy.actions import UnapprovedError
from pse_reporting.privacy.queries import Flagged, Marked, flagged_in, keys_of, values_with
from pse_reporting.web.shared.forms import Form


class IdentifierStep:
    """For a form whose fields have the names of a row's published fields."""

    def __init__(self, request: HttpRequest, form: Form) -> None:
        self._sent = request.POST
        self._form = form
        self._marked: list[Marked] = []

    def replaces_in(self, typed: Model) -> bool:
        """Whether the button pressed was one that replaces. If so, the form now shows the result."""
        if "replace" not in self._sent:
            return False
        replace_identifiers(typed, self._sent["replace"].split())
        published = declare.fields_holding(type(typed), declare.Content.PUBLISHED)
        self._form.show({field.name: field.value_from_object(typed) for field in published})
        self._marked = as_marked(flagged_in(typed))
        return True

    @contextmanager
    def checking(self, typed: Model) -> Iterator[list[str]]:
        """Gives the approved words. If the action finds others, they are marked for the page."""
        try:
            yield approved_words(typed, self._sent.get("publish", "").split())
        except UnapprovedError as error:
            self._marked = as_marked(error.flagged)

    def context(self) -> dict[str, object]:
        """For `lessons/identifiers.html`."""
        return {"marked": self._marked, "keys": " ".join(keys_of(self._marked))}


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
