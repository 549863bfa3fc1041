from django.db import migrations, models
from django.db.models.functions import Upper


class Migration(migrations.Migration):
    dependencies = [("events", "0016_subject")]

    operations = [
        migrations.AddIndex(
            model_name="event", index=models.Index(Upper("reference"), name="event_by_reference")
        ),
    ]
