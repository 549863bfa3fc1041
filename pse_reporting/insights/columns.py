"""Whole columns of a query as arrays, for counting tens of thousands of events without a row for each."""

from collections import Counter
from datetime import date
from typing import Any

import numpy as np
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Aggregate, BigIntegerField, Func, QuerySet, TextField
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce
from django.db.models.sql.compiler import SQLCompiler

from similarity.space import Integers

_DAY_BEFORE_THE_FIRST = np.datetime64(date.min) - np.timedelta64(1, "D")


class Ordinal(Func):
    """A day's number, as `date.toordinal` gives it."""

    template = "(%(expressions)s - DATE '0001-01-01' + 1)"
    output_field = BigIntegerField()

    def as_sqlite(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, **context: Any) -> Any:
        template = "CAST(julianday(%(expressions)s) - 1721424.5 AS INTEGER)"
        return self.as_sql(compiler, connection, template=template, **context)


class _Joined(Aggregate):
    """Every row's number in one text. The aggregates of one query all take the rows in the same order."""

    template = "array_to_string(array_agg(%(expressions)s), ',')"
    output_field = TextField()

    def as_sqlite(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="group_concat(%(expressions)s)", **context)


def columns_of(rows: QuerySet[Any], *numbers: str | Combinable) -> list[Integers]:
    """An array for each field or expression, with 0 for a null. They share an order, which may be any."""
    joined = {
        f"column_{place}": _Joined(Coalesce(number, 0, output_field=BigIntegerField()))
        for place, number in enumerate(numbers)
    }
    return [np.fromstring(text or "", np.int64, sep=",") for text in rows.aggregate(**joined).values()]


def months_of(days: Integers) -> Integers:
    """The first day of each day's month. All are ordinals."""
    dates = _DAY_BEFORE_THE_FIRST + days.astype("timedelta64[D]")
    first_days = dates.astype("datetime64[M]").astype("datetime64[D]")
    return np.asarray(first_days - _DAY_BEFORE_THE_FIRST).astype(np.int64)


def count_by_day(days: Integers) -> Counter[date]:
    """The days are ordinals. A 0 stands for no day, and is left out."""
    distinct, counts = np.unique(days[days > 0], return_counts=True)
    return Counter(dict(zip(map(date.fromordinal, distinct.tolist()), counts.tolist(), strict=True)))
