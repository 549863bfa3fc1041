"""Model fields that Django lacks."""

from typing import Any

from django.db import models


class OrderedDictField(models.JSONField):
    """A dictionary that keeps its order. PostgreSQL sorts a JSON object's keys, so it is stored as pairs."""

    def get_prep_value(self, value: Any) -> Any:
        return list(value.items()) if isinstance(value, dict) else value

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return stored if stored is None else dict(stored)
