"""Fill in what the life cycle needs, and bring back serious harm and replies that no officer has seen."""

import uuid
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Q

SERIOUS = ["moderate", "severe", "death"]
URGENT = ["severe", "death"]


def officer_ids(apps: Apps) -> set[int]:
    """Everyone who is an officer, or once was."""
    grants = apps.get_model("accounts", "Grant").objects.filter(role="officer")
    granted = apps.get_model("audit", "Entry").objects.filter(verb="officer.granted")
    return {*grants.values_list("user", flat=True), *map(int, granted.values_list("subject_id", flat=True))}


def entries_about(apps: Apps, label: str, pk: int, verbs: list[str]) -> Any:
    entries = apps.get_model("audit", "Entry").objects
    return entries.filter(subject_type=label, subject_id=str(pk), verb__in=verbs).order_by("pk")


def keep_exchanges_private(apps: Apps, schema_editor: object) -> None:
    officers = officer_ids(apps)
    messages = apps.get_model("events", "Message").objects
    private_reports = set()
    for message in messages.filter(report__identity="confidential").order_by("pk"):
        is_from_an_officer = message.author_id in officers and message.kind in ("update", "question")
        is_an_answer = message.kind == "from_reporter" and message.report_id in private_reports
        if is_from_an_officer or is_an_answer:
            private_reports.add(message.report_id)
            messages.filter(pk=message.pk).update(officers_only=True)


def fill_in_reviews(apps: Apps, schema_editor: object) -> None:
    officers = officer_ids(apps)
    messages = apps.get_model("events", "Message").objects
    for review in apps.get_model("reviews", "Review").objects.all():
        events = list(review.events.all())
        about_them = Q(report__event__in=events) | Q(report__event__duplicate_of__in=events)
        for outcome in messages.filter(about_them, kind="outcome"):
            outcome.draws_on.add(*events)
        if review.signed_off_on:
            review.finished_events.set(review.events.filter(closed_on__gte=review.signed_off_on))
        edits = entries_about(apps, "reviews.review", review.pk, ["review.changed"])
        writers = [entry.actor_id for entry in edits if "findings" in entry.fields]
        if review.findings and writers and writers[-1] in officers:
            review.findings_by_officer = True
            review.save()


def is_regraded_unseen(apps: Apps, event: Any, officers: set[int]) -> bool:
    """Whether a manager changed the harm, and no officer has dealt with the event since."""
    unseen = False
    for entry in entries_about(apps, "events.event", event.pk, ["event.changed", "alert.acknowledged"]):
        if entry.actor_id in officers:
            unseen = False
        elif "harm" in entry.fields:
            unseen = True
    return unseen


def bring_back_unseen_harm(apps: Apps, schema_editor: object) -> None:
    officers = officer_ids(apps)
    events = apps.get_model("events", "Event").objects
    alerts = apps.get_model("reviews", "Alert").objects
    for harm in URGENT:
        alerts.filter(event__harm=harm).update(harm=harm)

    to_route = set(events.exclude(duplicate_of=None).values_list("duplicate_of", flat=True))
    lost_replies = events.filter(has_reply=True).exclude(set_aside="")
    to_route.update(lost_replies.values_list("pk", flat=True))
    lost_replies.update(awaits_officer=True)
    once_serious = events.filter(Q(was_graded_serious=True) | Q(reports__harm__in=SERIOUS), version__gt=0)
    for event in once_serious.distinct():
        if not is_regraded_unseen(apps, event, officers):
            continue
        if event.harm in SERIOUS:
            events.filter(pk=event.duplicate_of_id or event.pk).update(awaits_officer=True)
            alerts.filter(event=event).update(harm="")
        else:
            reported = event.reports.filter(harm__in=SERIOUS).values_list("harm", flat=True).first()
            events.filter(pk=event.pk).update(unaccepted_harm=reported or "moderate")
        to_route.add(event.duplicate_of_id or event.pk)
    if to_route:
        have_the_worker_route(apps, sorted(to_route))


def have_the_worker_route(apps: Apps, event_ids: list[int]) -> None:
    counters = apps.get_model("jobs", "Counter").objects.filter(name="changes")
    counters.update(value=F("value") + 1, stamp=uuid.uuid4())
    changes = apps.get_model("events", "Change").objects
    changes.create(number=counters.get().value, stamp=uuid.uuid4(), event_ids=event_ids)


class Migration(migrations.Migration):
    dependencies = [
        ("reviews", "0002_life_cycle"),
        ("events", "0002_life_cycle"),
        ("audit", "0001_initial"),
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(keep_exchanges_private, migrations.RunPython.noop),
        migrations.RunPython(fill_in_reviews, migrations.RunPython.noop),
        migrations.RunPython(bring_back_unseen_harm, migrations.RunPython.noop),
    ]
