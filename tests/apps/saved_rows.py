"""Rows that are worked out once, and put into the database for each test that needs them."""

from functools import cache

from django.apps import apps
from django.db import connection, transaction


class SavedRows:
    def __init__(self, write, on_top_of=None):
        """Call `write`, remember the tables that it changes, and take its rows out again."""
        self._write = write
        self._earlier = on_top_of
        self._has_saved_ids = False
        with transaction.atomic():
            self._put_back_earlier_rows()
            before = _rows_by_table()
            write()
            after = _rows_by_table()
            transaction.set_rollback(True)
        changed_tables = [table for table in after if after[table] != before[table]]
        self._before = {table: before[table] for table in changed_tables}
        self._after = {table: after[table] for table in changed_tables}

    def _put_back_earlier_rows(self):
        if self._earlier:
            self._earlier._put_back_earlier_rows()
            self._earlier.put_back()

    def put_back(self):
        """If the test has already written rows of its own, they may have the ids, so `write` is called."""
        self._has_saved_ids = self._is_as_before()
        if not self._has_saved_ids:
            self._write()
            return
        with connection.cursor() as cursor:
            for table, rows in self._after.items():
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.execute(f"DELETE FROM {table}")
                cursor.executemany(f"INSERT INTO {table} ({_columns_of(table)}) VALUES ({places})", rows)

    def _is_as_before(self):
        if self._earlier and not self._earlier._has_saved_ids:
            return False
        return all(_rows_of(table) == rows for table, rows in self._before.items())


def _rows_by_table():
    return {table: _rows_of(table) for table in _models_by_table()}


@cache
def _models_by_table():
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def _columns_of(table):
    """A generated column cannot be written."""
    fields = _models_by_table()[table]._meta.local_concrete_fields
    return ", ".join(connection.ops.quote_name(field.column) for field in fields if not field.generated)


def _rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_columns_of(table)} FROM {table} ORDER BY 1")
        return cursor.fetchall()
