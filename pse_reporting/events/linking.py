"""Several reports of one event count once. The counted event carries the facts of them all."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import User
from pse_reporting.events.harm import harm_of, is_worse, own_grade, worst
from pse_reporting.events.models import Annotation, Event, Source
from pse_reporting.events.priority import priority

COUNTED_ID = Coalesce("duplicate_of", "pk")


def with_linked(events: QuerySet[Event]) -> QuerySet[Event]:
    """These events, and all that are counted together with one of them."""
    counted_ids = events.values(counted_id=COUNTED_ID)
    linked_ids = Event.objects.filter(duplicate_of__in=counted_ids).values("pk")
    # With `OR` in place of a union, PostgreSQL would read every event.
    return Event.objects.filter(pk__in=counted_ids.order_by().union(linked_ids))


def with_its_linked_reports(event: Event) -> QuerySet[Event]:
    """Other tables are filtered by these, since a condition with `OR` across a join uses no index."""
    return Event.objects.filter(Q(pk=event.pk) | Q(duplicate_of=event))


def counted_together(event: Event) -> QuerySet[Event]:
    """The event that this one counts as, and every report that is linked to that."""
    counted_id = event.duplicate_of_id or event.pk
    return Event.objects.filter(Q(pk=counted_id) | Q(duplicate_of=counted_id)).order_by("pk")


def lock_with_linked(events: QuerySet[Event]) -> list[Event]:
    """Always in the order of their ids, and before any review or counter, so that no two steps deadlock."""
    counted_ids = list(events.values_list(COUNTED_ID, flat=True))
    together = Event.objects.filter(Q(pk__in=counted_ids) | Q(duplicate_of__in=counted_ids))
    return list(together.order_by("pk").select_for_update())


def people_kept_from(event: Event) -> QuerySet[User]:
    return User.objects.filter(excluded_from__in=counted_together(event)).distinct()


def make_restrictions_last(event: Event) -> None:
    """What is written on linked reports may tell of any of them, so unlinking must no longer uncover it."""
    members = list(counted_together(event))
    if len(members) == 1:
        return
    kept_from = people_kept_from(event)
    for member in members:
        member.excluded.add(*kept_from)
    if any(member.officers_only for member in members):
        counted_together(event).update(officers_only=True)
        event.officers_only = True


def derive_facts(event: Event) -> bool:
    """Give the event the worst harm and all the tags of its linked reports, and of no others.

    Returns whether that changed anything. The caller holds the event's lock, and records the change.
    """
    linked = list(Event.objects.filter(duplicate_of=event))
    harm_changed = _derive_harm(event, linked)
    tags_changed = _derive_tags(event, linked)
    return harm_changed or tags_changed


def _derive_harm(event: Event, linked: list[Event]) -> bool:
    harm = harm_of(event, linked)
    own_harm = None if own_grade(event) == harm else own_grade(event)
    highest_waiting = worst(event.unaccepted_harm, *(report.unaccepted_harm for report in linked))
    unaccepted_harm = highest_waiting if is_worse(highest_waiting, than=harm) else ""
    if event.harm == harm and event.own_harm == own_harm and event.unaccepted_harm == unaccepted_harm:
        return False
    event.harm = harm
    event.own_harm = own_harm
    event.unaccepted_harm = unaccepted_harm
    event.priority = priority(event)
    event.save(update_fields=["harm", "own_harm", "unaccepted_harm", "priority"])
    return True


def _derive_tags(event: Event, linked: list[Event]) -> bool:
    """A unit's terms stay with their own report, and a tag that a reviewer took off stays off."""
    theirs = Annotation.objects.filter(event__in=linked, removed_at=None).exclude(source=Source.UNIT)
    wanted = set(theirs.values_list("term", flat=True))
    own = Annotation.objects.filter(event=event)
    dropped, _ = own.filter(source=Source.LINKED).exclude(term__in=wanted).delete()
    settled = own.filter(Q(removed_at=None) | Q(source=Source.LINKED)).values_list("term", flat=True)
    missing = sorted(wanted - set(settled))
    Annotation.objects.bulk_create(
        Annotation(event=event, term_id=term_id, source=Source.LINKED) for term_id in missing
    )
    return bool(dropped or missing)
