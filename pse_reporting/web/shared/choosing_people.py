"""Choosing one person. A few are listed. Among many, a name is typed, so that no page loads them all."""

import re
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.events.queries import containing
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id

MOST_PEOPLE_LISTED = 40
_MOST_PEOPLE_FOUND = 10
_MOST_WORDS = 6
_LONGEST_TYPED = 400
_TYPED_SUFFIX = "-name"
_USERNAME_IN_BRACKETS = re.compile(r"\(([^()]+)\)$")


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
        if data.get(name):
            self.typed = ""
            return data[name]
        self.typed = _tidied(data.get(name + _TYPED_SUFFIX, ""))
        if not self.typed:
            return None
        person = _person_named(self.people, self.typed)
        return str(person.pk) if person else _UnclearName(self.typed)

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return name not in data and name + _TYPED_SUFFIX not in data

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        if not self.people.order_by()[MOST_PEOPLE_LISTED:].exists():
            return super().get_context(name, value, attrs)
        box_attrs = {**self.build_attrs(self.attrs, attrs), "class": "form-control"}
        return {
            "widget": {"name": name, "attrs": box_attrs},
            "typed_name": name + _TYPED_SUFFIX,
            "typed": self.typed or self._words_for(value),
            "found": _people_like(self.people, value) if isinstance(value, _UnclearName) else [],
        }

    def _words_for(self, value: Any) -> str:
        person = self.people.filter(pk=as_id(str(value))).first() if value else None
        return _name_and_username(person) if person else ""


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


def _name_and_username(person: User) -> str:
    return f"{person.name} ({person.username})"


def _person_named(people: QuerySet[User], typed: str) -> User | None:
    """Part of a name is never enough, since whoever is chosen may gain sight of a report."""
    in_brackets = _USERNAME_IN_BRACKETS.search(typed)
    if in_brackets:
        person = people.filter(username=User.normalize_username(in_brackets[1])).first()
        if person and _tidied(_name_and_username(person)).casefold() == typed.casefold():
            return person
    named = people.filter(name__iexact=typed) | people.filter(username=User.normalize_username(typed))
    first_two = list(named[:2])
    return first_two[0] if len(first_two) == 1 else None


def _people_like(people: QuerySet[User], typed: str) -> list[tuple[int, str]]:
    """As choices. Each has every typed word in their name or username."""
    words = [word.strip("(),") for word in typed.split()[:_MOST_WORDS]]
    if not words:
        return []
    for word in words:
        people = people.filter(containing(word, ("name", "username")))
    return [(person.pk, _name_and_username(person)) for person in people[:_MOST_PEOPLE_FOUND]]
