"""Actions that were stored as done stay done. Their history says when that was recorded."""

from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations


def keep_as_done(apps: Apps, schema_editor: object) -> None:
    zone_name = apps.get_model("accounts", "Installation").objects.values_list("time_zone", flat=True).first()
    zone = ZoneInfo(zone_name or "UTC")
    entries = apps.get_model("audit", "Entry").objects
    changes = entries.filter(verb="action.changed", subject_type="reviews.action").order_by("pk")
    recorded_on = {}
    for entry in changes:
        if "done_on" in entry.fields:
            recorded_on[entry.subject_id] = entry.at.astimezone(zone).date()
    for action in apps.get_model("reviews", "Action").objects.exclude(done_on=None):
        action.said_done_on = action.done_on
        action.recorded_on = recorded_on.get(str(action.pk))
        action.save(update_fields=["said_done_on", "recorded_on"])


class Migration(migrations.Migration):
    dependencies = [("reviews", "0009_verified_actions_and_review_templates")]

    operations = [migrations.RunPython(keep_as_done, migrations.RunPython.noop)]
