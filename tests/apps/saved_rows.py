"""Rows that are worked out once, and put into the database for each test that needs them."""

from django.apps import apps
from django.db import connection, transaction


class SavedRows:
    def __init__(self, write):
        """Call `write` on the empty database, remember the rows that it leaves, and take them out again."""
        self._write = write
        self._rows_by_model = {}
        with transaction.atomic():
            write()
            for model in _our_models():
                if model._base_manager.exists():
                    self._rows_by_model[model] = _stored_rows(model)
            transaction.set_rollback(True)

    def put_back(self):
        if any(model._base_manager.exists() for model in self._rows_by_model):
            self._write()  # the test has written rows of its own, which have taken the ids
            return
        with connection.cursor() as cursor:
            for model, rows in self._rows_by_model.items():
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {model._meta.db_table} VALUES ({places})", rows)


def _our_models():
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.app_config.name.startswith("pse_reporting.")]


def _stored_rows(model):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table}")
        return cursor.fetchall()
