"""The week, which is the finest date kept of anything that could be an anonymous reporter's visit."""

from datetime import date, timedelta

from django.utils import timezone


def this_week() -> date:
    """The date of this week's Monday."""
    day = timezone.localdate()
    return day - timedelta(days=day.weekday())
