"""A model serializer for the calls that are made most often."""

import copy
from typing import Any, ClassVar, TypeVar

from django.db.models import Model
from rest_framework import serializers

Row = TypeVar("Row", bound=Model)


class QuickModelSerializer(serializers.ModelSerializer[Row]):
    # It works out its fields from the model once, where Django REST framework does so for each request.
    # A docstring here would become the description of every subclass in the schema.

    _fields_by_class: ClassVar[dict[type, dict[str, Any]]] = {}

    def get_fields(self) -> dict[str, Any]:
        if type(self) not in self._fields_by_class:
            self._fields_by_class[type(self)] = super().get_fields()
        return {name: _copy_of(field) for name, field in self._fields_by_class[type(self)].items()}


def _copy_of(field: Any) -> Any:
    """A field with others inside it needs its own, since they find the request through their parent."""
    has_inner_fields = isinstance(field, serializers.BaseSerializer | serializers.ManyRelatedField)
    return copy.deepcopy(field) if has_inner_fields or hasattr(field, "child") else copy.copy(field)
