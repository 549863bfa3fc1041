"""Fetching the ids that a query finds, and handing them to later queries, however many there are."""

from typing import Any

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BooleanField, F, Func, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.sql.compiler import SQLCompiler
from numpy.typing import NDArray

Ids = NDArray[np.int64]

# Up to this many are looked up one by one. With more, it is quicker to test every row.
_MOST_LISTED = 5_000


def ids_in(column: QuerySet[Any, Any]) -> RawSQL:
    """`column` is the values of one field."""
    try:
        return RawSQL(*column.order_by().query.sql_with_params())
    except EmptyResultSet:
        return RawSQL("SELECT 0 WHERE false", [])


def fetch_ids(*queries: RawSQL) -> Ids:
    """They come as one text, which is many times as quick as a row for each."""
    joined = "group_concat(id)" if connection.vendor == "sqlite" else "string_agg(id::text, ',')"
    union = " UNION ALL ".join(query.sql for query in queries)
    parameters = [parameter for query in queries for parameter in query.params]
    with connection.cursor() as cursor:
        cursor.execute(f"WITH found_ids (id) AS ({union}) SELECT {joined} FROM found_ids", parameters)
        (text,) = cursor.fetchone()
    return np.fromstring(text or "", np.int64, sep=",")


def ids_of(rows: QuerySet[Any]) -> Ids:
    """In no particular order."""
    return fetch_ids(ids_in(rows.values("pk")))


def among(ids: Ids, field: str = "pk") -> Q:
    """The rows that have one of these ids in the field."""
    if len(ids) > _MOST_LISTED:
        marks = np.zeros(ids.max(), np.uint8)
        marks[ids - 1] = 1
        return Q(_IsMarked(F(field), marks=marks.tobytes()))
    listed = ",".join(map(str, ids.tolist()))
    if connection.vendor == "sqlite":
        rows = RawSQL("SELECT value FROM json_each(%s)", [f"[{listed}]"])
    else:
        rows = RawSQL("SELECT unnest(%s::bigint[])", [f"{{{listed}}}"])
    return Q(**{f"{field}__in": rows})


class _IsMarked(Func):
    """`marks` has a byte for each id from 1 up."""

    output_field = BooleanField()

    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, *_: Any, **__: Any) -> Any:
        row_id, parameters = compiler.compile(self.source_expressions[0])
        mark = f"substr(%s, CAST({row_id} AS integer), 1)"
        return f"{mark} > %s", [self.extra["marks"], *parameters, b"\0"]
