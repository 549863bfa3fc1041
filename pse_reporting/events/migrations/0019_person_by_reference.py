from django.db import migrations, models

REFERENCE_KEY = models.Func(
    models.F("reference"),
    template="UPPER(REPLACE(REPLACE(%(expressions)s, ' ', ''), '-', ''))",
    output_field=models.CharField(),
)


class Migration(migrations.Migration):
    dependencies = [("events", "0018_indexes_for_a_large_archive")]

    operations = [
        migrations.RemoveIndex(model_name="person", name="person_by_reference"),
        migrations.AddIndex(
            model_name="person", index=models.Index(REFERENCE_KEY, name="person_by_reference")
        ),
    ]
