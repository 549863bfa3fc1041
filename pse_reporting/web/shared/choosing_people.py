"""Choosing one person. A few are listed. Among many, a name is typed, so that no page loads them all."""

from itertools import starmap
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ontology.text import fold
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id

MOST_PEOPLE_LISTED = 40
_MOST_PEOPLE_FOUND = 10
_MOST_WORDS = 6
_LONGEST_TYPED = 400
_TYPED_SUFFIX = "-name"
_OFFERED_FOR_SUFFIX = "-offered-for"


class _Listed(NamedTuple):
    pk: int
    name: str
    username: str

    @property
    def in_words(self) -> str:
        return f"{self.name} ({self.username})"


class _UnclearName(str):
    """Typed words that are not the name of exactly one person."""


class PersonInput(forms.Select):
    """It takes an id under the field's name, or else typed words under "FIELD-name"."""

    template_name = "shared/person/input.html"
    typed = ""

    @property
    def people(self) -> QuerySet[User]:
        choices: Any = self.choices
        people: QuerySet[User] = choices.queryset
        return people

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        self.typed = _tidied(data.get(name + _TYPED_SUFFIX, ""))
        # A tick cannot be taken off, so one that was offered for other words no longer counts.
        was_typed_over = data.get(name + _OFFERED_FOR_SUFFIX, self.typed) != self.typed
        if data.get(name) and not was_typed_over:
            self.typed = ""
            return data[name]
        if not self.typed:
            return None
        person_id = _id_of_person_named(self.people, self.typed)
        return str(person_id) if person_id else _UnclearName(self.typed)

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return name not in data and name + _TYPED_SUFFIX not in data

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        if not self.people.order_by()[MOST_PEOPLE_LISTED:].exists():
            return super().get_context(name, value, attrs)
        box_attrs = {**self.build_attrs(self.attrs, attrs), "class": "form-control"}
        return {
            "widget": {"name": name, "attrs": box_attrs},
            "typed_name": name + _TYPED_SUFFIX,
            "offered_for_name": name + _OFFERED_FOR_SUFFIX,
            "typed": self.typed or self._words_for(value),
            "found": _people_like(self.people, value) if isinstance(value, _UnclearName) else [],
        }

    def _words_for(self, value: Any) -> str:
        chosen = _as_listed(self.people.filter(pk=as_id(str(value)))) if value else []
        return chosen[0].in_words if chosen else ""


class PersonField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """One of `people`, who are everyone with an active account unless they are given."""

    widget = PersonInput

    def __init__(self, people: QuerySet[User] | None = None, **kwargs: Any) -> None:
        super().__init__(_active_people() if people is None else people, **kwargs)

    def to_python(self, value: Any) -> Any:
        if not isinstance(value, _UnclearName):
            return super().to_python(value)
        people: Any = self.queryset
        if _people_like(people, value):
            raise ValidationError(f"Choose who you mean by “{value}”, or type more of the name.")
        raise ValidationError(f"Nobody who can be chosen is called “{value}”. Try part of the name.")


@needs(Permission.SIGNED_IN)
def suggest_people(request: HttpRequest, user: User) -> HttpResponse:
    """The names that the browser offers while one is being typed."""
    if not permissions_of(user) & {Permission.READ_EVENTS, Permission.ADMINISTER}:
        raise PermissionDenied
    typed = next((value for name, value in request.GET.items() if name.endswith(_TYPED_SUFFIX)), "")
    found = _people_like(_active_people(), _tidied(str(typed)))
    return render(request, "shared/person/options.html", {"found": found})


def _active_people() -> QuerySet[User]:
    return User.objects.filter(is_active=True)


def _tidied(typed: str) -> str:
    return " ".join(typed[:_LONGEST_TYPED].replace("\0", "").split())


def _as_listed(people: QuerySet[User]) -> list[_Listed]:
    """Neither database can ignore accents, so the names are compared here."""
    return list(starmap(_Listed, people.values_list(*_Listed._fields)))


def _id_of_person_named(people: QuerySet[User], typed: str) -> int | None:
    """Part of a name is never enough, since whoever is chosen may gain sight of a report."""
    sought = fold(typed)
    named = [
        person
        for person in _as_listed(people)
        if sought in (fold(person.name), fold(person.username), fold(person.in_words))
    ]
    return named[0].pk if len(named) == 1 else None


def _people_like(people: QuerySet[User], typed: str) -> list[tuple[int, str]]:
    """As choices. Each has every typed word in their name or username, whatever the accents."""
    words = [word.strip("(),") for word in fold(typed).split()[:_MOST_WORDS]]
    if not words:
        return []
    alike = []
    for person in _as_listed(people):
        folded = fold(person.in_words)
        if all(word in folded for word in words):
            alike.append((person.pk, person.in_words))
    return alike[:_MOST_PEOPLE_FOUND]
