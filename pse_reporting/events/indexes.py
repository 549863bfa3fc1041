"""Indexes that let the database list and count a large archive without reading each event's row.

SQLite is given no statistics, so a query has the same plan in a test as in a hospital.
"""

from typing import Any

from django.db import models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.ddl_references import Statement
from django.db.models.expressions import Combinable

# What `visible_to` tests, and what a list is most often narrowed or counted by.
_CARRIED_ALONG = (
    "kind",
    "harm",
    "unit",
    "arose_on",
    "officers_only",
    "batch",
    "duplicate_of",
    "set_aside",
)


class UndatedFirstIndex(models.Index):
    """Rows that lack its first value come first. Read backwards, it gives the newest first and those last.

    SQLite always orders an index so, and refuses to be told.
    """

    def create_sql(
        self,
        model: type[models.Model],
        schema_editor: BaseDatabaseSchemaEditor,
        using: str = "",
        **kwargs: Any,
    ) -> Statement:
        day: Any = self.expressions[0]
        if schema_editor.connection.vendor == "postgresql":
            day = day.asc(nulls_first=True)
        plain_index = models.Index(day, *self.expressions[1:], name=self.name)
        return plain_index.create_sql(model, schema_editor, using, **kwargs)


def by_day(*day_and_its_columns: Combinable | str, name: str) -> models.Index:
    return UndatedFirstIndex(*day_and_its_columns, *_CARRIED_ALONG, name=name)


def where_set(field: str) -> models.Index:
    """For a key that few events have. With the others in it, SQLite would take it for a quick way to them."""
    is_set = models.Q(**{f"{field}__isnull": False})
    return models.Index(fields=[field], condition=is_set, name=f"event_with_{field}")
