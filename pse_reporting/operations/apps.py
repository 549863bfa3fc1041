"""Setting up each new connection to PostgreSQL."""

from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class OperationsConfig(AppConfig):
    name = "pse_reporting.operations"

    def ready(self) -> None:
        connection_created.connect(_turn_off_compiling)


def _turn_off_compiling(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """PostgreSQL overrates our conditions of sight, and would spend up to a second compiling one query."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off")
