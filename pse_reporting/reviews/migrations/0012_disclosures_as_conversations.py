"""Each stored disclosure becomes the first stage of candour. If it is owed, so are the later stages."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F

NOT_ASKED_FOR = "This was not tracked when the event was handled."
# The default time limits, without holidays. Recording the conversation sets the exact days.
LATER_STAGES = {"letter": timedelta(weeks=2), "findings": timedelta(weeks=12)}


def make_stages(apps: Any, schema_editor: Any) -> None:
    deadline_model = apps.get_model("reviews", "Deadline")
    stage_model = apps.get_model("reviews", "CandourStage")
    person_model = apps.get_model("events", "Person")
    disclosures = deadline_model.objects.filter(rule__kind="disclosure")
    patients = person_model.objects.filter(event__in=disclosures.values("event"), role__in=["", "patient"])
    patient_of_event = dict(patients.values_list("event", "pk"))

    # Of an event's several disclosures, the first that was made is the conversation.
    first_of_event: dict[int, Any] = {}
    for deadline in disclosures.order_by(F("done_on").asc(nulls_last=True), "due_on", "pk"):
        first_of_event.setdefault(deadline.event_id, deadline)

    stages = []
    for event_id, deadline in first_of_event.items():
        shared = {
            "event_id": event_id,
            "person_id": patient_of_event.get(event_id),
            "due_on": deadline.due_on,
        }
        conversation = stage_model(
            kind="conversation",
            deadline=deadline,
            outcome="done" if deadline.done_on else "",
            done_on=deadline.done_on,
            note=deadline.note,
            **shared,
        )
        stages.append(conversation)
        for kind, time_limit in LATER_STAGES.items():
            later = stage_model(kind=kind, **shared)
            if deadline.done_on:
                later.outcome = "not_needed"
                later.note = NOT_ASKED_FOR
            else:
                later.due_on += time_limit
            stages.append(later)
    stage_model.objects.bulk_create(stages, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0008_first_people"),
        ("reviews", "0011_candour_and_serious_events"),
    ]

    operations = [migrations.RunPython(make_stages, migrations.RunPython.noop)]
