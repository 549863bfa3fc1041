"""Find, in the events' history, the upgrades that were made before they had a table."""

import re
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations

SERIOUSNESS = {"Moderate harm": 1, "Severe harm": 2, "Death": 3}
CHANGE_OF_HARM = re.compile(r"^Harm: (?P<before>.*) → (?P<after>.*)$", re.MULTILINE)


def is_upgrade(detail: str) -> bool:
    change = CHANGE_OF_HARM.search(detail)
    if change is None:
        return False
    return SERIOUSNESS.get(change["after"], 0) > SERIOUSNESS.get(change["before"], 0)


def read_the_history(apps: Apps, schema_editor: object) -> None:
    zone_name = apps.get_model("accounts", "Installation").objects.values_list("time_zone", flat=True).first()
    zone = ZoneInfo(zone_name or "UTC")
    events = apps.get_model("events", "Event").objects
    upgrades = apps.get_model("reviews", "Upgrade").objects
    details = apps.get_model("audit", "Detail").objects
    changes = details.filter(entry__verb="event.changed", text__contains="Harm: ").select_related("entry")
    for detail in changes:
        if "harm" not in detail.entry.fields or not is_upgrade(detail.text):
            continue
        event = events.filter(pk=detail.entry.subject_id).first()
        if event:
            day = detail.entry.at.astimezone(zone).date()
            upgrades.get_or_create(event_id=event.duplicate_of_id or event.pk, day=day)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0007_upgrades")]

    operations = [migrations.RunPython(read_the_history, migrations.RunPython.noop)]
