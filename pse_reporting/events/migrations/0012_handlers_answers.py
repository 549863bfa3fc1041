"""An answer can be a handler's, which belongs to an event and to no report."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0011_where_it_arose"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(name="answer", options={"ordering": ["question_id", "pk"]}),
        migrations.AddField(
            model_name="answer",
            name="event",
            field=models.ForeignKey("events.event", models.CASCADE, null=True, related_name="answers"),
        ),
        migrations.AlterField(
            model_name="answer",
            name="report",
            field=models.ForeignKey(
                "events.report", models.CASCADE, null=True, blank=True, related_name="answers"
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="answered_by",
            field=models.ForeignKey(
                settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
            ),
        ),
        migrations.AddField(model_name="answer", name="overruled", field=models.BooleanField(default=False)),
    ]
