from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matching", "0002_default_weights_and_word_table"),
    ]

    operations = [
        # The default lets this run backwards.
        migrations.AlterField("storedsuggester", "complete", models.BooleanField(default=True)),
        migrations.RemoveField("storedsuggester", "complete"),
    ]
