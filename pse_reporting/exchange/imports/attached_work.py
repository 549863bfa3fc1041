"""What people have attached to an import's events since it was made.

One rule covers every row that points at an event. It is someone's work, unless it is named here as made by
the import or the worker. Work that belongs to the event alone is lost with it. Work that also belongs to
something else, as a review does, stands in the way of undoing.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db import models
from django.db.models import Count, ForeignObjectRel, Model, Q, QuerySet

from pse_reporting.accounts.models import SpecialistTeam, User
from pse_reporting.events.holds import held_events
from pse_reporting.events.models import (
    Annotation,
    Answer,
    Attachment,
    Batch,
    CrossReference,
    Event,
    Lesson,
    Person,
    Report,
    ReportedPerson,
    Reporter,
)
from pse_reporting.events.routes.models import Referral
from pse_reporting.exchange.imports.relations import relations_to
from pse_reporting.exchange.models import AwaitedExclusion
from pse_reporting.insights.models import Meeting, Member, Retagging
from pse_reporting.matching.models import Mention, Neighbour, Reading
from pse_reporting.reviews.models import (
    Alert,
    AlertFlag,
    CandourStage,
    Deadline,
    Review,
    SignedTracker,
    Upgrade,
)
from pse_reporting.studies.models import Study

# The import or the worker makes these rows.
_NOBODYS_WORK: tuple[type[Model], ...] = (
    Report,
    Reporter,
    Person,  # A correction is counted as a change to the event's details.
    ReportedPerson,
    AwaitedExclusion,
    Event.excluded.through,  # One that an officer adds is counted as a change to the event's details.
    Retagging.events.through,  # Its tags are counted instead.
    Upgrade,  # The change of grade is counted instead.
    Reading,
    Neighbour,
    AlertFlag,
    Member,
)
# They make these too, which become someone's work once they no longer meet the condition.
_NOBODYS_WORK_WHILE: dict[type[Model], Q] = {
    Annotation: Q(added_by=None, removed_by=None),
    CrossReference: Q(added_by=None),
    Answer: Q(answered_by=None),
    Mention: Q(verdict=None),
    Alert: Q(acknowledged_by=None),
    Referral: Q(sent_by=None, handed_back_by=None, withdrawn=False),
    Deadline: Q(done_on=None, note="", outside_report=None),
    CandourStage: Q(version=0),
    Lesson.events.through: Q(lesson__versions=None),
}
# The pages call these models by other names than their own.
_CALLED: dict[type[Model], str] = {
    Review: "a review",
    SignedTracker: "a signed tracker of serious events",
    Meeting: "a frozen committee pack",
    CandourStage: "records of candour",
    Lesson: "a lesson",
    Study: "a study",
    Event: "linked reports from outside the import",
    Annotation: "changes to its tags",
    CrossReference: "references of complaints, claims, inquests or risks",
    Answer: "answers to its questions",
    Attachment: "photos or files",
    Deadline: "recorded disclosures, outside reports or other deadlines met",
    Mention: "checked drugs, devices or conditions",
    Alert: "acknowledged alerts",
    SpecialistTeam: "a specialist's work",
}


@dataclass(frozen=True)
class Work:
    """One kind of work on one event."""

    reference: str
    kind: str
    count: int  # It is 0 for a kind that is not counted.
    stands_in_the_way: bool


def work_on(batch: Batch) -> list[Work]:
    work = list(_attached_to(Event, path_to_event="", batch=batch))
    edited = batch.events.filter(version__gt=0)
    for reference in edited.values_list("reference", flat=True):
        work.append(Work(reference, "changes to its grade, status or details", 0, stands_in_the_way=False))
    held = held_events().filter(batch=batch)
    for reference in held.values_list("reference", flat=True):
        work.append(Work(reference, "a legal hold", 0, stands_in_the_way=True))
    return work


def _attached_to(model: type[Model], path_to_event: str, batch: Batch) -> Iterator[Work]:
    """The work that points at this model's rows. `path_to_event` is the lookup from those to their event."""
    for relation in relations_to(model):
        path = f"{relation.field.name}__{path_to_event}"
        attached = relation.related_model
        if attached in _NOBODYS_WORK:
            yield from _attached_to(attached, path, batch)
            continue
        rows = attached._base_manager.filter(**{f"{path}batch": batch})
        if attached is Event:
            rows = rows.exclude(batch=batch)
        if attached in _NOBODYS_WORK_WHILE:
            rows = rows.exclude(_NOBODYS_WORK_WHILE[attached])
        yield from _counted_by_event(rows, relation, f"{path}reference")


def _counted_by_event(rows: QuerySet[Model], relation: ForeignObjectRel, lookup: str) -> Iterator[Work]:
    """`lookup` leads from a row to the reference of its event."""
    second_owner = _second_owner(relation)
    named_model = second_owner or rows.model
    kind = _CALLED.get(named_model, str(named_model._meta.verbose_name_plural))
    stands_in_the_way = second_owner is not None or relation.on_delete is models.PROTECT
    for reference, count in rows.order_by().values_list(lookup).annotate(Count("pk")):
        yield Work(reference, kind, 0 if second_owner else count, stands_in_the_way)


def _second_owner(relation: ForeignObjectRel) -> type[Model] | None:
    """What else such a row cannot exist without, apart from events, their reports and people."""
    for field in relation.related_model._meta.concrete_fields:
        if not isinstance(field, models.ForeignKey) or field.null:
            continue
        owner = field.remote_field.model
        if field.remote_field.on_delete is models.CASCADE and owner not in (Event, Report, Person, User):
            return owner
    return None
