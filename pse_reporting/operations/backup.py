"""A backup is a zip file: a manifest, and a file of JSON lines for each table.

Tables are read and written as the migrations that the manifest names define them. So either database can
restore the other's backup, and a later release an earlier one's.
"""

import base64
import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, DateField, Model

from pse_reporting.audit.chain import witness_file
from pse_reporting.events.words.index import drop_word_index
from pse_reporting.jobs.models import Job
from pse_reporting.operations.tables import Migration, replace_tables

FORMAT = 1
MADE = "backup.made"  # the verb in the audit log

Manifest = dict[str, Any]

_MANIFEST = "manifest.json"
_ROWS_A_READ = 1_000
_FILES_A_READ = 5
_ROWS_AN_INSERT = 500
_BYTES_A_WRITE = 1_000_000
_SIGNS_OF_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)
# `pse init` leaves these tables empty, and makes one release.
_MODELS_OF_OWN_DATA = ("User", "Event", "Site", "Lesson", "Library")


def write_backup(path: Path) -> int:
    """Returns the number of rows. The file appears whole or not at all."""
    if path.exists() and not _is_backup(path):
        raise ValidationError(f"{path} is there already, and is no backup. Choose another name.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / path.name
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                manifest = _write_tables(archive)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    return _row_count(manifest)


def _is_backup(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "audit_entry").exists()


def _write_tables(archive: zipfile.ZipFile) -> Manifest:
    with _snapshot():
        migrations = _applied_migrations()
        tables = {}
        for model in _models_after(migrations):
            tables[model._meta.db_table] = _write_table(archive, model)
    manifest = {"format": FORMAT, "migrations": migrations, "tables": tables}
    archive.writestr(_MANIFEST, json.dumps(manifest))
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one moment, and keeps no writer waiting."""
    if connection.vendor == "sqlite":
        sqlite: Any = connection
        sqlite.ensure_connection()  # connecting would set the mode back
        sqlite.transaction_mode = "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = "IMMEDIATE"
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> dict[str, Any]:
    """Returns the table's entry in the manifest."""
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    columns = [field.attname for field in fields]
    holds_files = any(field.name == "data" and isinstance(field, BinaryField) for field in fields)
    rows = model._base_manager.order_by("pk").values_list(*columns)

    digest = hashlib.sha256()
    row_count = 0
    with archive.open(model._meta.db_table, "w", force_zip64=True) as file:
        for row in rows.iterator(_FILES_A_READ if holds_files else _ROWS_A_READ):
            line = json.dumps(row, default=_as_text).encode() + b"\n"
            file.write(line)
            digest.update(line)
            row_count += 1
    return {"columns": columns, "rows": row_count, "sha256": digest.hexdigest()}


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def restore_backup(path: Path) -> int:
    """Returns the number of rows. The tables are left as the backup's release had them."""
    try:
        archive = zipfile.ZipFile(path)
        manifest = _checked_manifest(archive)
    except _SIGNS_OF_DAMAGE:
        raise ValidationError("This file is damaged, or is no backup. Nothing was changed.") from None
    migrations = _migrations_in(manifest)
    _require_no_own_data()
    _make_tables_for(migrations)
    models = _models_after(migrations)
    with archive, transaction.atomic():
        _require_no_own_data()  # someone may have added some meanwhile
        drop_word_index()  # The migrations that follow a restore build it again.
        _empty_tables(list(manifest["tables"]))
        for model in models:
            table = model._meta.db_table
            with archive.open(table) as lines:
                _load_table(model, manifest["tables"][table]["columns"], lines)
        _reset_sequences(models)
        Job.objects.update(holder=None, leased_until=None)
    witness_file().unlink(missing_ok=True)
    return _row_count(manifest)


def _checked_manifest(archive: zipfile.ZipFile) -> Manifest:
    manifest: Manifest = json.loads(archive.read(_MANIFEST))
    known_migrations = MigrationLoader(connection).graph.nodes.keys()
    if manifest["format"] > FORMAT or not set(_migrations_in(manifest)) <= known_migrations:
        raise ValidationError("A newer release made this backup. Upgrade first. Nothing was changed.")
    for model in _models_after(_migrations_in(manifest)):
        table = model._meta.db_table
        with archive.open(table) as lines:
            digest = hashlib.file_digest(lines, "sha256").hexdigest()  # type: ignore[call-overload]
        if digest != manifest["tables"][table]["sha256"]:
            raise zipfile.BadZipFile
    return manifest


def _require_no_own_data() -> None:
    if any(_has_own_data(model) for model in _models_after(_applied_migrations())):
        raise ValidationError(
            "This installation has data of its own. Restore into a new one. Nothing was changed."
        )


def _has_own_data(model: type[Model]) -> bool:
    if model.__name__ == "Release":
        return model._base_manager.count() > 1
    return model.__name__ in _MODELS_OF_OWN_DATA and model._base_manager.exists()


def _make_tables_for(migrations: list[Migration]) -> None:
    """Django's and allauth's tables are in no backup, so they are made as this release has them."""
    if migrations == _applied_migrations():
        return
    loader = MigrationLoader(connection)
    of_libraries = [(app, name) for app, name in loader.graph.leaf_nodes() if not _is_ours(app)]
    replace_tables(migrations + of_libraries)


def _empty_tables(tables: list[str]) -> None:
    statements = connection.ops.sql_flush(no_style(), tables, allow_cascade=True)
    connection.ops.execute_sql_flush(statements)


def _load_table(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        if isinstance(field, DateField):
            field.auto_now_add = False  # these models are copies, made from the migrations

    rows = []
    size = 0
    for line in lines:
        values = {}
        for column, value in zip(columns, json.loads(line), strict=True):
            values[column] = None if value is None else fields[column].to_python(value)
        rows.append(model(**values))
        size += len(line)
        if size > _BYTES_A_WRITE:
            model._base_manager.bulk_create(rows, _ROWS_AN_INSERT)
            rows = []
            size = 0
    model._base_manager.bulk_create(rows, _ROWS_AN_INSERT)


def _reset_sequences(models: list[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _migrations_in(manifest: Manifest) -> list[Migration]:
    return [(app, name) for app, name in manifest["migrations"]]


def _row_count(manifest: Manifest) -> int:
    return sum(table["rows"] for table in manifest["tables"].values())


def _applied_migrations() -> list[Migration]:
    """The product's own. Django's and allauth's tables hold only sessions."""
    applied = MigrationLoader(connection).applied_migrations
    return sorted((app, name) for app, name in applied if _is_ours(app))


def _is_ours(app_label: str) -> bool:
    module, _ = MigrationLoader.migrations_module(app_label)
    return module is not None and module.startswith("pse_reporting.")


def _models_after(migrations: list[Migration]) -> list[type[Model]]:
    """The models of these migrations' apps, as the migrations define them."""
    state = MigrationLoader(connection).project_state(migrations)
    app_labels = {app for app, _ in migrations}
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.app_label in app_labels]
