"""Every answer now has an event."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0013_answers_to_their_events")]

    operations = [
        migrations.AlterField(
            model_name="answer",
            name="event",
            field=models.ForeignKey("events.event", models.CASCADE, related_name="answers"),
        ),
    ]
