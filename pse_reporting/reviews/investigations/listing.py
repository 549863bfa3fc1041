"""Listing reviews, and the events of one."""

from collections.abc import Sized

from django.db.models import Count, QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import User
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event
from pse_reporting.reviews.investigations.models import ReviewKind
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Review


def reviews_to_list(user: User) -> QuerySet[Review]:
    """The newest first. Each has an `event_count`, in which linked reports count once."""
    counted_event = Coalesce("events__duplicate_of", "events")
    reviews = reviews_visible_to(user).annotate(event_count=Count(counted_event, distinct=True))
    return reviews.order_by("-pk").select_related("lead").prefetch_related("actions")


def events_of_review(review: Review) -> QuerySet[Event]:
    """The latest first. A report that has since been linked to another of them is left out."""
    events = review.events.exclude(duplicate_of__in=review.events.all())
    return with_details(events.order_by("-day"))


def usual_kind_of_review(events: Sized) -> ReviewKind:
    return Review.Kind.THEMATIC if len(events) > 1 else Review.Kind.HUDDLE
