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
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Model

from pse_reporting.audit.chain import witness_file
from pse_reporting.jobs.models import Job

FORMAT = 1
MADE = "backup.made"
_MANIFEST = "manifest.json"
_BYTES_A_WRITE = 1_000_000
Migration = tuple[str, str]


def write_backup(path: Path) -> int:
    """Returns the number of rows. The file appears whole or not at all."""
    if path.exists() and not (zipfile.is_zipfile(path) and zipfile.Path(path, "audit_entry").exists()):
        raise ValidationError(f"{path} is there already, and is no backup. Choose another name.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, _one_moment():
                migrations = _applied()
                tables = {model._meta.db_table: _dump(archive, model) for model in _models(migrations)}
                archive.writestr(
                    _MANIFEST, json.dumps({"format": FORMAT, "migrations": migrations, "tables": tables})
                )
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return sum(table["rows"] for table in tables.values())


def restore_backup(path: Path) -> int:
    try:
        archive = zipfile.ZipFile(path)
        manifest = _checked(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError):
        raise ValidationError("This file is damaged, or is no backup. Nothing was changed.") from None
    migrations = [(app, name) for app, name in manifest["migrations"]]
    _require_empty()
    if not set(_applied()) <= set(migrations):
        MigrationExecutor(connection).migrate([(app, None) for app in {app for app, _ in _applied()}])
    MigrationExecutor(connection).migrate(migrations)
    models = _models(migrations)
    with archive, transaction.atomic(), connection.cursor() as cursor:
        _require_empty()
        connection.ops.execute_sql_flush(
            connection.ops.sql_flush(no_style(), list(manifest["tables"]), allow_cascade=True)
        )
        for model in models:
            with archive.open(model._meta.db_table) as lines:
                _load(model, manifest["tables"][model._meta.db_table]["columns"], lines)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        Job.objects.update(holder=None, leased_until=None)
    witness_file().unlink(missing_ok=True)
    return sum(table["rows"] for table in manifest["tables"].values())


@contextmanager
def _one_moment() -> Iterator[None]:
    """A snapshot that keeps no writer waiting."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if is_sqlite:
            vars(connection)["transaction_mode"] = "DEFERRED"
        try:
            with transaction.atomic():
                if not is_sqlite:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        finally:
            if is_sqlite:
                vars(connection)["transaction_mode"] = "IMMEDIATE"


def _applied() -> list[Migration]:
    """The product's own. Django's and allauth's tables hold only sessions."""
    loader = MigrationLoader(connection)
    return sorted(
        key
        for key in loader.applied_migrations
        if (loader.migrations_module(key[0])[0] or "").startswith("pse_reporting.")
    )


def _models(migrations: list[Migration]) -> list[type[Model]]:
    state = MigrationLoader(connection).project_state(migrations)
    ours = {app for app, _ in migrations}
    return [
        model for model in state.apps.get_models(include_auto_created=True) if model._meta.app_label in ours
    ]


def _dump(archive: zipfile.ZipFile, model: type[Model]) -> dict[str, Any]:
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    columns, digest, count = [field.attname for field in fields], hashlib.sha256(), 0
    at_once = 5 if any(field.name == "data" and isinstance(field, BinaryField) for field in fields) else 1_000
    with archive.open(model._meta.db_table, "w", force_zip64=True) as out:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(at_once):
            out.write(line := json.dumps(row, default=_as_text).encode() + b"\n")
            digest.update(line)
            count += 1
    return {"columns": columns, "rows": count, "sha256": digest.hexdigest()}


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _checked(archive: zipfile.ZipFile) -> dict[str, Any]:
    manifest = json.loads(archive.read(_MANIFEST))
    known = MigrationLoader(connection).graph.nodes
    if manifest["format"] > FORMAT or any(tuple(each) not in known for each in manifest["migrations"]):
        raise ValidationError("A newer release made this backup. Upgrade first. Nothing was changed.")
    for model in _models([(app, name) for app, name in manifest["migrations"]]):
        with archive.open(model._meta.db_table) as lines:
            digest = hashlib.file_digest(lines, "sha256").hexdigest()  # type: ignore[call-overload]
        if digest != manifest["tables"][model._meta.db_table]["sha256"]:
            raise zipfile.BadZipFile
    return dict(manifest)


def _require_empty() -> None:
    """Of all but what `pse init` puts there."""
    models = _models(_applied())
    made = [model for model in models if model.__name__ in ("User", "Event", "Site", "Lesson")]
    releases = [model for model in models if model.__name__ == "Release"]
    if any(model._base_manager.exists() for model in made) or any(
        model._base_manager.count() > 1 for model in releases
    ):
        raise ValidationError(
            "This installation has data of its own. Restore into a new one. Nothing was changed."
        )


def _load(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        vars(field)["auto_now_add"] = False  # these models are copies, made from the migrations
    rows, size = [], 0
    for line in lines:
        values = zip(columns, json.loads(line), strict=True)
        rows.append(
            model(
                **{name: value if value is None else fields[name].to_python(value) for name, value in values}
            )
        )
        if (size := size + len(line)) > _BYTES_A_WRITE:
            model._base_manager.bulk_create(rows, 500)
            rows, size = [], 0
    model._base_manager.bulk_create(rows, 500)
