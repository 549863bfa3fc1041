"""The reviews and corrective actions of a large hospital, written straight into the database."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Annotation, Event, Status
from pse_reporting.reviews.models import Action, Review, TimelineEntry, TimelineSource

OPEN_EVENTS = 2_000
REVIEWS = 500
ACTIONS = 1_500

_MOST_EVENTS_A_REVIEW = 8
_DAYS_TO_SIGN_OFF = 45
_MOST_DAYS_FOR_AN_ACTION = 180
_DAYS_TO_CHECK = 180
_SHARE_OF_ACTIONS_NEVER_DONE = 0.1
_SHARE_OF_ACTIONS_FOR_EVERY_UNIT = 0.4


@transaction.atomic
def add_reviews_and_actions(*, axis: str, leads: Sequence[User], chance: Random) -> None:
    """Each review is of closed events that share a term on the axis, and its actions aim at that term."""
    tags = Annotation.objects.filter(term__axis__name=axis, event__status=Status.CLOSED, removed_at=None)
    tag_ids = list(tags.order_by("pk").values_list("pk", flat=True))
    review_count = REVIEWS - Review.objects.count()
    chosen_ids = chance.sample(tag_ids, review_count)
    chosen = list(tags.filter(pk__in=chosen_ids).select_related("event", "term").order_by("event__day"))
    reviews = [_add_review(tag, chance.choice(leads), chance) for tag in chosen]

    for number in range(ACTIONS - Action.objects.count()):
        place = number % review_count
        _add_action(reviews[place], chosen[place], chance.choice(leads), chance)


def _add_review(tag: Annotation, lead: User, chance: Random) -> Review:
    started_on = tag.event.day
    signed_off_on = started_on + timedelta(days=_DAYS_TO_SIGN_OFF)
    is_signed_off = signed_off_on < today()
    review = Review.objects.create(
        title=f"{tag.term.label}, {started_on:%B %Y}"[-200:],
        kind=Review.Kind.THEMATIC,
        lead=lead,
        findings=tag.event.narrative,
        started_on=started_on,
        signed_off_by=lead if is_signed_off else None,
        signed_off_on=signed_off_on if is_signed_off else None,
    )
    earlier = Event.objects.filter(annotations__term=tag.term, status=Status.CLOSED, pk__lte=tag.event_id)
    events = list(earlier.order_by("-pk")[: chance.randint(1, _MOST_EVENTS_A_REVIEW)])
    review.events.set(events)
    for event in events:
        source = TimelineSource.objects.create(review=review, event=event, day=event.day, is_read=True)
        TimelineEntry.objects.create(review=review, source=source, day=event.day, text=event.narrative)
    return review


def _add_action(review: Review, tag: Annotation, owner: User, chance: Random) -> None:
    decided_on = review.signed_off_on or review.started_on
    action = Action(
        review=review,
        title=f"Change the routine behind {tag.term.label.lower()}"[:300],
        owner=owner,
        strength=chance.choice(Action.Strength.values),
        decided_on=decided_on,
        due_on=decided_on + timedelta(days=chance.randint(1, _MOST_DAYS_FOR_AN_ACTION)),
    )
    if action.due_on < today() and chance.random() > _SHARE_OF_ACTIONS_NEVER_DONE:
        _mark_as_accepted(action, review.lead)
    action.save()
    action.terms.add(tag.term)
    if tag.event.unit_id and chance.random() > _SHARE_OF_ACTIONS_FOR_EVERY_UNIT:
        action.units.add(tag.event.unit_id)


def _mark_as_accepted(action: Action, verifier: User) -> None:
    action.evidence = "An audit of twenty cases found it in use."
    action.said_done_on = action.due_on
    action.recorded_on = action.due_on
    action.recorded_by = action.owner
    action.done_on = action.due_on
    action.accepted_on = action.due_on
    action.accepted_by = verifier
    action.check_on = action.due_on + timedelta(days=_DAYS_TO_CHECK)
    if action.check_on < today():
        action.checked_on = action.check_on
        action.check_result = "It is still in use."
