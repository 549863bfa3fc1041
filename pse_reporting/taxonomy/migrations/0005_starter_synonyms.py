"""The JSON file lists the synonyms that release 0.1.0 loaded, so that a removed one stays removed."""

import json
from pathlib import Path

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_them(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    is_installed = apps.get_model("accounts", "Installation").objects.exists()
    if not is_installed:
        return
    starter_item = apps.get_model("taxonomy", "StarterItem")
    keys = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    rows = [starter_item(kind="synonym", key=key) for key in keys]
    starter_item.objects.bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("taxonomy", "0004_first_starter_items")]

    operations = [
        migrations.AlterField(
            model_name="starteritem",
            name="kind",
            field=models.CharField(
                choices=[("entry", "Entry"), ("term", "Term"), ("synonym", "Synonym")], max_length=20
            ),
        ),
        migrations.RunPython(record_them, migrations.RunPython.noop),
    ]
