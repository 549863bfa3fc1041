"""Every duty that is still owed: the stages of candour, and the deadlines that someone must record."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet, Value

from pse_reporting.accounts.permissions import OPERATOR, Actor
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import is_among, visible_to
from pse_reporting.reviews.duties.deadlines import owed_duties, working_days_after
from pse_reporting.reviews.models import CandourStage, Deadline

WORKING_DAYS_OF_WARNING = 2

# When it is due, its id, and whether it is a stage of candour. Otherwise it is a deadline.
DutyKey = tuple[date, int, bool]


@dataclass(frozen=True)
class Duty:
    """It is either a stage of candour or a deadline."""

    name: str
    due_on: date
    event: Event
    stage: CandourStage | None = None
    deadline: Deadline | None = None


def stages_visible_to(actor: Actor) -> QuerySet[CandourStage]:
    return CandourStage.objects.filter(is_among(visible_to(actor, uncounted=True)))


def owed_stages(actor: Actor) -> QuerySet[CandourStage]:
    """Closed events can owe them too. A linked or set-aside report owes none."""
    return CandourStage.objects.filter(is_among(visible_to(actor)), outcome="")


def owing_a_duty(actor: Actor) -> Q:
    """A condition on events."""
    return Q(pk__in=owed_duties(actor).values("event")) | Q(pk__in=owed_stages(actor).values("event"))


def any_owes_a_duty(actor: Actor, events: Iterable[Event]) -> bool:
    return Event.objects.filter(owing_a_duty(actor), pk__in=[event.pk for event in events]).exists()


def keys_of_duties(actor: Actor, *, due_before: date = date.max) -> QuerySet[Deadline, DutyKey]:
    """The soonest first. They can be counted and cut into pages before `duties_with` loads any."""
    deadlines = (
        _owed_besides_stages(actor).filter(due_on__lt=due_before).order_by().annotate(is_stage=Value(False))
    )
    stages = owed_stages(actor).filter(due_on__lt=due_before).order_by().annotate(is_stage=Value(True))
    columns = ("due_on", "id", "is_stage")
    return deadlines.values_list(*columns).union(stages.values_list(*columns)).order_by(*columns)


def duties_with(keys: Iterable[DutyKey]) -> list[Duty]:
    keys = list(keys)
    stages = CandourStage.objects.select_related("event__unit")
    deadlines = Deadline.objects.select_related("event__unit", "rule")
    stage_by_id = stages.in_bulk([pk for _, pk, is_stage in keys if is_stage])
    deadline_by_id = deadlines.in_bulk([pk for _, pk, is_stage in keys if not is_stage])
    duties = []
    for due_on, pk, is_stage in keys:
        if is_stage and pk in stage_by_id:
            stage = stage_by_id[pk]
            duties.append(Duty(str(stage), due_on, stage.event, stage=stage))
        elif not is_stage and pk in deadline_by_id:
            deadline = deadline_by_id[pk]
            duties.append(Duty(str(deadline.rule), due_on, deadline.event, deadline=deadline))
    return duties


def warn_until(day: date) -> date:
    """What is due by then is due soon."""
    return working_days_after(day, WORKING_DAYS_OF_WARNING)


def still_owed_in_words(event: Event) -> str:
    """For whoever has closed an event, which meets none of its duties."""
    if event.is_open:
        return ""
    names = [str(duty.rule) for duty in owed_duties(OPERATOR).filter(event=event)]
    names += [str(stage) for stage in owed_stages(OPERATOR).filter(event=event, deadline=None)]
    if not names:
        return ""
    return f"Still owed, and listed under Duties: {'; '.join(dict.fromkeys(names))}."


def _owed_besides_stages(actor: Actor) -> QuerySet[Deadline]:
    """A disclosure is listed as its conversations, one for each patient."""
    return owed_duties(actor).filter(conversations=None)
