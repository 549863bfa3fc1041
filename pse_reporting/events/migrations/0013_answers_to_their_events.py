"""Give each reporter's answer the event of its report."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def copy_the_reports_event(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    own_report = apps.get_model("events", "Report").objects.filter(pk=OuterRef("report"))
    apps.get_model("events", "Answer").objects.update(event=Subquery(own_report.values("event")))


class Migration(migrations.Migration):
    dependencies = [("events", "0012_handlers_answers")]

    operations = [migrations.RunPython(copy_the_reports_event, migrations.RunPython.noop)]
