from django.db import migrations, models


class Migration(migrations.Migration):
    """The large column moves to the end of its table."""

    dependencies = [("matching", "0003_train_before_reading")]

    operations = [
        migrations.RenameField("storedsuggester", "data", "earlier_data"),
        migrations.AddField(
            "storedsuggester", "data", models.BinaryField(default=b""), preserve_default=False
        ),
        migrations.RunSQL(
            "UPDATE matching_storedsuggester SET data = earlier_data",
            reverse_sql="UPDATE matching_storedsuggester SET earlier_data = data",
        ),
        # The default lets this run backwards.
        migrations.AlterField("storedsuggester", "earlier_data", models.BinaryField(default=b"")),
        migrations.RemoveField("storedsuggester", "earlier_data"),
    ]
