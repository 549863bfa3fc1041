from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_the_hold(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    retention: Any = apps.get_model("operations", "Retention")  # as it was, with the field
    if retention.objects.filter(hold_everything=True).exists():
        apps.get_model("events", "HoldOnEverything").objects.get_or_create(pk=1)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_old_pdfs_and_hold_on_everything"),
        ("operations", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(move_the_hold, migrations.RunPython.noop),
        migrations.RemoveField(model_name="retention", name="hold_everything"),
    ]
