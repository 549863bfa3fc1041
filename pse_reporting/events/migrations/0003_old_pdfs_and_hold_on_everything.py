from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_stored_pdfs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    attachments = apps.get_model("events", "Attachment").objects
    attachments.filter(content_type="application/pdf").update(needs_redrawing=True)


class Migration(migrations.Migration):
    dependencies = [("events", "0002_life_cycle")]

    operations = [
        migrations.CreateModel(
            name="HoldOnEverything",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="attachment",
            name="needs_redrawing",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_stored_pdfs, migrations.RunPython.noop),
    ]
