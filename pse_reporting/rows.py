"""Reading the few rows that nearly every step asks for: the installation, a counter, a job."""

from typing import TypeVar

from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def row_with_key(model: type[Row], key: int | str) -> Row | None:
    """The same as `filter(pk=key).first()`, which takes four times as long, mostly to write this SQL."""
    sql = f"SELECT * FROM {model._meta.db_table} WHERE {model._meta.pk.column} = %s"
    rows = list(model._base_manager.raw(sql, [key]))
    return rows[0] if rows else None
