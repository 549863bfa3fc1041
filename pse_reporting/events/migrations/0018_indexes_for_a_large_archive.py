from django.db import migrations, models
from django.db.models.functions import Coalesce

from pse_reporting.events.indexes import UndatedFirstIndex

CARRIED_ALONG = ("kind", "harm", "unit", "arose_on", "officers_only", "batch", "duplicate_of", "set_aside")


class Migration(migrations.Migration):
    dependencies = [("events", "0017_event_by_reference")]

    operations = [
        migrations.RemoveIndex(
            model_name="event",
            name="events_even_day_428bfa_idx",
        ),
        migrations.AlterField(
            model_name="annotation",
            name="event",
            field=models.ForeignKey(
                db_index=False,
                on_delete=models.CASCADE,
                related_name="annotations",
                to="events.event",
            ),
        ),
        migrations.AlterField(
            model_name="annotation",
            name="term",
            field=models.ForeignKey(db_index=False, on_delete=models.PROTECT, to="taxonomy.term"),
        ),
        migrations.AlterField(
            model_name="event",
            name="arose_on",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=models.PROTECT,
                related_name="+",
                to="accounts.unit",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="duplicate_of",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=models.PROTECT,
                related_name="duplicates",
                to="events.event",
                verbose_name="another report of",
            ),
        ),
        migrations.AddIndex(
            model_name="annotation",
            index=models.Index(fields=["event", "removed_at", "term", "source"], name="tag_by_event"),
        ),
        migrations.AddIndex(
            model_name="annotation",
            index=models.Index(fields=["term", "removed_at", "event"], name="tag_by_term"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=UndatedFirstIndex(
                models.F("day"),
                models.F("id"),
                *CARRIED_ALONG,
                name="event_by_day",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=UndatedFirstIndex(
                Coalesce("filed_on", "occurred_on"),
                models.F("filed_on"),
                models.F("occurred_on"),
                *CARRIED_ALONG,
                name="event_by_day_reported",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("duplicate_of__isnull", False)),
                fields=["duplicate_of"],
                name="event_with_duplicate_of",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("arose_on__isnull", False)),
                fields=["arose_on"],
                name="event_with_arose_on",
            ),
        ),
    ]
