"""Release 0.1.0 kept no record of the starter entries and terms that it loaded. The JSON file lists them."""

import json
from pathlib import Path

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_them(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    is_installed = apps.get_model("accounts", "Installation").objects.exists()
    if not is_installed:
        return
    starter_item = apps.get_model("taxonomy", "StarterItem")
    keys_by_kind = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    for kind, keys in keys_by_kind.items():
        starter_item.objects.bulk_create(
            [starter_item(kind=kind, key=key) for key in keys], ignore_conflicts=True
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("taxonomy", "0003_starter_items")]

    operations = [migrations.RunPython(record_them, migrations.RunPython.noop)]
