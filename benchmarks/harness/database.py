"""Direct access to a deployment's database, for loading far more rows than the product could in time."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, connections
from django.db.models import Model

_NULL = r"\N"


def use_database(socket_folder: str, folder: Path) -> None:
    """Point this process at a data folder, and at PostgreSQL's socket or else that folder's own database."""
    connection.close()
    del connections["default"]
    database = connections.settings["default"]
    if socket_folder:
        database["ENGINE"] = "django.db.backends.postgresql"
        database["NAME"] = "pse"
        database["USER"] = "pse"
        database["HOST"] = socket_folder
        database["OPTIONS"] = {}
    else:
        database["NAME"] = folder / "pse.sqlite3"
    settings.DATA_DIR = folder


def copy_rows(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    """Write rows that all have the same columns. The columns that they leave out get the model's defaults."""
    defaults = _defaults_for_missing_columns(model, rows[0])
    columns = [*rows[0], *defaults]
    target = f"{model._meta.db_table} ({', '.join(columns)})"
    whole_rows = [[*row.values(), *defaults.values()] for row in rows]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            placeholders = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders})", whole_rows)
        else:
            cursor.copy_expert(f"COPY {target} FROM STDIN CSV NULL '{_NULL}'", _as_postgres_csv(whole_rows))


def continue_ids_of(*models: type[Model]) -> None:
    """After rows were copied with their ids, the next row must get a later one."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _defaults_for_missing_columns(model: type[Model], row: dict[str, Any]) -> dict[str, Any]:
    defaults = {}
    for field in model._meta.concrete_fields:
        is_filled_by_database = field.null or field.primary_key or field.generated
        if field.column in row or is_filled_by_database:
            continue
        default = field.get_default()
        if isinstance(default, dict | list):
            default = json.dumps(default)
        defaults[str(field.column)] = default
    return defaults


def _as_postgres_csv(rows: Sequence[Sequence[Any]]) -> io.StringIO:
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_cell, row) for row in rows)
    file.seek(0)
    return file


def _as_cell(value: object) -> object:
    if value is None:
        return _NULL
    return rf"\x{value.hex()}" if isinstance(value, bytes) else value
