from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def learn_afresh(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The weights in force were learned around equal ones, from scores on other scales."""
    apps.get_model("jobs", "Job").objects.filter(name="weights").delete()


def find_mentions_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Denials, lists and relatives are now read differently."""
    apps.get_model("matching", "Reading").objects.update(finder_edition=0)


def forget_vectors_of_lessons(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """They were kept among those of terms' names, which a redaction no longer deletes."""
    apps.get_model("matching", "TextVector").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("matching", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(model_name="reading", name="guarded_vector"),
        # The votes that exist are added as needing it, and later ones are not.
        migrations.AddField(
            model_name="vote", name="needs_rescoring", field=models.BooleanField(default=True)
        ),
        migrations.AlterField(
            model_name="vote", name="needs_rescoring", field=models.BooleanField(default=False)
        ),
        migrations.AlterField(
            model_name="weightset",
            name="cause",
            field=models.CharField(
                choices=[
                    ("learned", "Learned from votes"),
                    ("frozen", "Frozen"),
                    ("resumed", "Learning resumed"),
                    ("reset", "Reset to defaults"),
                    ("rolled_back", "Rolled back"),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(learn_afresh, migrations.RunPython.noop),
        migrations.RunPython(find_mentions_again, migrations.RunPython.noop),
        migrations.RunPython(forget_vectors_of_lessons, migrations.RunPython.noop),
    ]
