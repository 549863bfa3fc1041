"""Reading the few rows that nearly every step asks for: the installation, a counter, a job."""

from typing import TypeVar

from django.db import connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def row_with_key(model: type[Row], key: int | str, column: str = "") -> Row | None:
    """By its primary key, or by another column that is unique.

    It is plain SQL, because the ORM takes several times as long to build this query as to run it.
    """
    sql = f"SELECT * FROM {model._meta.db_table} WHERE {column or model._meta.pk.column} = %s"
    rows = list(model._base_manager.raw(sql, [key]))
    return rows[0] if rows else None


def number_with_key(model: type[Model], key: int | str, column: str) -> int:
    """One whole number of the row with this primary key, or 0 if there is none. It builds no model."""
    sql = f"SELECT {column} FROM {model._meta.db_table} WHERE {model._meta.pk.column} = %s"
    with connection.cursor() as cursor:
        cursor.execute(sql, [key])
        row = cursor.fetchone()
    return int(row[0]) if row else 0
