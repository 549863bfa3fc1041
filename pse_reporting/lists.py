"""A list's length is checked before any of its items is looked up, in every form and API call."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.forms.utils import ErrorDict
from django.utils.datastructures import MultiValueDict
from rest_framework import serializers

from pse_reporting.limits import CHOICES_A_FIELD, ITEMS_A_LIST

_LIST_FIELDS = (
    serializers.DictField,
    serializers.ListField,
    serializers.ListSerializer,
    serializers.ManyRelatedField,
    serializers.MultipleChoiceField,
)


class BoundedForm(forms.Form):
    """A form that checks nothing else if any field was sent too many values."""

    def most_choices_in(self, name: str) -> int:
        return CHOICES_A_FIELD

    def full_clean(self) -> None:
        too_long = [name for name in self.fields if self._values_sent(name) > self.most_choices_in(name)]
        if not too_long:
            super().full_clean()
            return
        self._errors = ErrorDict()
        self.cleaned_data = {}
        for name in too_long:
            self.add_error(name, f"Choose at most {self.most_choices_in(name):,}.")

    def _values_sent(self, name: str) -> int:
        if isinstance(self.data, MultiValueDict):
            return len(self.data.getlist(self.add_prefix(name)))
        return 0  # these values came from our own code


def check_list_lengths(serializer: serializers.Serializer[Any]) -> None:
    """Django REST framework checks a list's `max_length` only after it has converted every item."""
    sent = serializer.initial_data
    if not isinstance(sent, Mapping):
        return  # the serializer refuses it whole
    errors = {}
    for name, field in serializer.fields.items():
        most = next(_limits_passed(field, field.get_value(sent)), None)
        if most:
            errors[name] = [f"Ensure this field has no more than {most} elements."]
    if errors:
        raise serializers.ValidationError(errors)


def _limits_passed(field: Any, sent: object) -> Iterator[int]:
    """The limit of each list that is too long, in this field or in any inside it."""
    # A field of related rows also takes a JSON object, and looks up its keys.
    if field.read_only or not isinstance(sent, list | dict):
        return
    if isinstance(field, _LIST_FIELDS):
        most = getattr(field, "max_length", None) or ITEMS_A_LIST
        if len(sent) > most:
            yield most
            return
    if hasattr(field, "child"):
        for item in sent.values() if isinstance(sent, dict) else sent:
            yield from _limits_passed(field.child, item)
    elif isinstance(field, serializers.Serializer) and isinstance(sent, dict):
        for name, inner in field.fields.items():
            yield from _limits_passed(inner, sent.get(name))
