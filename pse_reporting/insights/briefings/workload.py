"""How the handling of events is keeping up: the reviews that are open, and the duties met on time."""

from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import is_among
from pse_reporting.insights.briefings.places import Place
from pse_reporting.insights.periods import Period
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import DUTY_KINDS, CandourStage, Deadline, Review


@dataclass(frozen=True)
class Duty:
    """What became of the duties of one kind that fell due in the period."""

    name: str
    on_time: int
    late: int
    still_owed: int

    @property
    def due(self) -> int:
        return self.on_time + self.late + self.still_owed


def open_reviews(reader: User, place: Place) -> list[Review]:
    """The soonest due first."""
    reviews = reviews_visible_to(reader).filter(signed_off_on=None)
    if place.units:
        here = Review.events.through.objects.filter(is_among(place.concerned_in(Event.objects.all())))
        reviews = reviews.filter(pk__in=here.values("review"))
    return list(reviews.select_related("lead").order_by(F("due_on").asc(nulls_last=True), "pk"))


def duties_due(events: QuerySet[Event], period: Period) -> list[Duty]:
    """Candour, disclosures and outside reports. One that is due today and not yet done is not counted."""
    is_done = Q(done_on__isnull=False)
    theirs = is_among(events) | (is_among(events, "event__duplicate_of") & is_done)
    counted = theirs & Q(due_on__range=(period.since, period.until)) & (is_done | Q(due_on__lt=today()))
    counts = {
        "on_time": Count("pk", filter=Q(done_on__lte=F("due_on"))),
        "late": Count("pk", filter=Q(done_on__gt=F("due_on"))),
        "still_owed": Count("pk", filter=~is_done),
    }
    stages = CandourStage.objects.filter(counted).exclude(outcome=CandourStage.Outcome.NOT_NEEDED)
    # A disclosure that has stages of candour is counted as those.
    deadlines = Deadline.objects.filter(counted, rule__kind__in=DUTY_KINDS, conversations=None)
    of_stages = stages.order_by().values_list("kind").annotate(**counts)
    of_deadlines = deadlines.order_by().values_list("rule__name").annotate(**counts)
    names = {kind: str(CandourStage(kind=kind)) for kind in CandourStage.Kind.values}
    rows = of_stages.union(of_deadlines, all=True)
    duties = [Duty(names.get(name, name), *numbers) for name, *numbers in rows]
    return sorted(duties, key=lambda duty: duty.name)
