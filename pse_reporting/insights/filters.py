"""The event filter, with what it takes for every mark on a chart to list its own events."""

from datetime import date

import django_filters
from django.db.models import Exists, OuterRef, QuerySet

from pse_reporting.events.filtering import EventFilter
from pse_reporting.events.models import Event
from pse_reporting.insights.models import BedDays, Member
from pse_reporting.limits import NAME_LENGTH, TERMS_AN_EVENT
from pse_reporting.lists import BoundedForm
from pse_reporting.matching.text.loaded_models import finder
from pse_reporting.matching.text.mentions import counted_mentions

_LARGEST_CLUSTER_ID = 2**31

# These filters have no field on the page, which says "Only those ..." instead.
MARK_FILTERS = {
    "triaged_in": "first looked at in one month",
    "closed_in": "closed in one month",
    "with_bed_days": "on units that have bed-days for the month",
    "cluster": "in one cluster",
}


def with_bed_days(events: QuerySet[Event]) -> QuerySet[Event]:
    """The events whose unit has bed-days for the month in which they happened."""
    entries = BedDays.objects.filter(
        unit=OuterRef("unit"),
        month__year=OuterRef("day__year"),
        month__month=OuterRef("day__month"),
    )
    return events.filter(Exists(entries))


class FilterForm(BoundedForm):
    most_choices = TERMS_AN_EVENT  # Each term adds a condition to the query.


class MarkFilter(EventFilter):
    triaged_in = django_filters.DateFilter("triaged_on", method="in_month", help_text="Any day of the month.")
    closed_in = django_filters.DateFilter("closed_on", method="in_month", help_text="Any day of the month.")
    with_bed_days = django_filters.BooleanFilter(
        method="on_units_with_bed_days", label="On units with bed-days"
    )
    cluster = django_filters.NumberFilter(
        method="in_cluster", min_value=1, max_value=_LARGEST_CLUSTER_ID, label="Cluster"
    )
    mentions = django_filters.CharFilter(
        method="mentioning", label="Drug, device or condition", max_length=NAME_LENGTH
    )

    class Meta:
        form = FilterForm

    def mentioning(self, events: QuerySet[Event], name: str, typed: str) -> QuerySet[Event]:
        """Mentions are stored by their usual names, so that a brand finds its drug."""
        names = [typed.lower()]
        whole_text = (0, len(typed))
        for span, (_, usual_name) in finder().known(typed):
            if span == whole_text:
                names.append(usual_name)
        return events.filter(pk__in=counted_mentions().filter(name__in=names).values("event"))

    def in_month(self, events: QuerySet[Event], name: str, day: date) -> QuerySet[Event]:
        """An event with no day of filing has no wait, and so is on no chart of waits."""
        in_that_month = {f"{name}__year": day.year, f"{name}__month": day.month}
        return events.filter(filed_on__isnull=False, **in_that_month)

    def on_units_with_bed_days(self, events: QuerySet[Event], name: str, wanted: bool) -> QuerySet[Event]:
        return with_bed_days(events) if wanted else events

    def in_cluster(self, events: QuerySet[Event], name: str, pk: float) -> QuerySet[Event]:
        return events.filter(pk__in=Member.objects.filter(cluster=int(pk)).values("event"))
