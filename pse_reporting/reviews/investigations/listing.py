"""Listing reviews, and the events of one."""

from collections.abc import Sized
from dataclasses import dataclass

from django.db.models import Case, Count, F, Prefetch, Q, QuerySet, When, prefetch_related_objects
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Event
from pse_reporting.reviews.investigations.models import ReviewKind
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Review

REVIEW_STANDINGS = {"open": "Open", "overdue": "Overdue", "signed_off": "Signed off"}


@dataclass(frozen=True)
class ReviewFilter:
    """A review must meet every part that is filled in."""

    state: str = ""  # one of REVIEW_STANDINGS
    words: str = ""
    kind: str = ""
    lead: User | None = None

    def applied(self, reviews: QuerySet[Review]) -> QuerySet[Review]:
        if self.state:
            reviews = reviews.filter(_standings()[self.state])
        if self.words:
            reviews = reviews.filter(Q(title__icontains=self.words) | Q(findings__icontains=self.words))
        if self.kind:
            reviews = reviews.filter(kind=self.kind)
        if self.lead:
            reviews = reviews.filter(lead=self.lead)
        return reviews


def _standings() -> dict[str, Q]:
    is_open = Q(signed_off_on=None)
    return {"open": is_open, "overdue": is_open & Q(due_on__lt=today()), "signed_off": ~is_open}


def count_reviews_by_standing(reviews: QuerySet[Review]) -> dict[str, int]:
    return reviews.aggregate(**{name: Count("pk", filter=met) for name, met in _standings().items()})


def most_pressing_first(reviews: QuerySet[Review]) -> QuerySet[Review]:
    """The open ones by when they are due, which is their `owed_on`, and then the latest signed off."""
    reviews = reviews.annotate(owed_on=Case(When(signed_off_on=None, then="due_on")))
    return reviews.order_by(
        F("signed_off_on").desc(nulls_first=True), F("owed_on").asc(nulls_last=True), "-pk"
    )


def reviews_to_list(user: User) -> QuerySet[Review]:
    """The newest first. Each has an `event_count`, in which linked reports count once."""
    counted_event = Coalesce("events__duplicate_of", "events")
    reviews = reviews_visible_to(user).annotate(event_count=Count(counted_event, distinct=True))
    return reviews.order_by("-pk").select_related("lead").prefetch_related("actions")


def events_with_reports(review: Review) -> list[Event]:
    """The latest first. They are kept on the review, so that its page reads them once."""
    latest_first = Event.objects.order_by("-day").select_related("unit", "reading")
    prefetch_related_objects(
        [review], Prefetch("events", latest_first), "events__reports", "events__annotations"
    )
    return list(review.events.all())


def events_of_review(review: Review) -> list[Event]:
    """The latest first. A report that has since been linked to another of them is left out."""
    events = events_with_reports(review)
    event_ids = {event.pk for event in events}
    return [event for event in events if event.duplicate_of_id not in event_ids]


def usual_kind_of_review(events: Sized) -> ReviewKind:
    return Review.Kind.THEMATIC if len(events) > 1 else Review.Kind.HUDDLE
