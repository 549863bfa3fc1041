from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0019_person_by_reference"),
    ]

    operations = [
        migrations.AddField(
            model_name="lesson",
            name="adopted_from",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="lesson",
            name="credit",
            field=models.TextField(blank=True, default=""),
        ),
    ]
