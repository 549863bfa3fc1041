"""Creating the database's tables, and bringing them up to date.

Django draws up every model again at each step of each migration, which takes many seconds. An empty
database has no rows to carry along, so its tables are made at once, as the last migration leaves them.
"""

from collections.abc import Collection

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]  # an app's label, and the migration's name


def migrate() -> None:
    if not MigrationRecorder(connection).applied_migrations():
        replace_tables(MigrationLoader(connection).graph.leaf_nodes())
    call_command("migrate", verbosity=0)


def replace_tables(targets: list[Migration]) -> None:
    """Drop every table with its rows, and create empty ones as these migrations leave them."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    applied = loader.graph.nodes.keys() & loader.applied_migrations.keys()
    executor.recorder.ensure_schema()
    with connection.schema_editor(atomic=True) as editor:
        for model in _models_with_tables(loader, applied):
            editor.delete_model(model)
        executor.recorder.flush()

        for model in _models_with_tables(loader, targets):
            editor.create_model(model)
        for migration, _backwards in executor.migration_plan(targets, clean_start=True):
            executor.recorder.record_applied(migration.app_label, migration.name)


def _models_with_tables(loader: MigrationLoader, migrations: Collection[Migration]) -> list[type[Model]]:
    models = loader.project_state(list(migrations)).apps.get_models()
    return [model for model in models if model._meta.can_migrate(connection)]
