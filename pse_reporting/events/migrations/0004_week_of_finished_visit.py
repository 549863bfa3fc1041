from django.db import migrations, models

import pse_reporting.jobs.weeks


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_old_pdfs_and_hold_on_everything"),
    ]

    operations = [
        migrations.AddField(
            model_name="finishedvisit",
            name="week",
            field=models.DateField(default=pse_reporting.jobs.weeks.this_week),
        ),
    ]
