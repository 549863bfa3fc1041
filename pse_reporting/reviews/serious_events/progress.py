"""How far each part of the work on a serious event has come, in words that tell nothing of its reports."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import today
from pse_reporting.days import day_label
from pse_reporting.events.id_sets import Ids, among
from pse_reporting.events.models import Event
from pse_reporting.reviews.models import (
    DUTY_KINDS,
    Action,
    CandourStage,
    ChosenResponse,
    Deadline,
    DeadlineRule,
    RecurrenceCheck,
    Review,
)

_COUNTED_ID = Coalesce("event__duplicate_of", "event")
PART_NAMES = ("Candour", "Outside report", "Review", "Actions", "Recurred?")
_CANDOUR, _OUTSIDE, _REVIEW, _ACTIONS, _RECURRENCE = PART_NAMES


@dataclass(frozen=True)
class Part:
    name: str
    state: str
    is_finished: bool
    is_overdue: bool = False

    @property
    def tone(self) -> str:
        if self.is_finished:
            return "good"
        return "bad" if self.is_overdue else "plain"


@dataclass
class Work:
    """What has been done about one event, and what is left. What was done for a linked report counts."""

    as_of: date
    stages: list[CandourStage] = field(default_factory=list)
    disclosures: list[Deadline] = field(default_factory=list)  # Those that have no stages.
    outside_reports: list[Deadline] = field(default_factory=list)
    response: ChosenResponse | None = None
    reviews: list[Review] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    check: RecurrenceCheck | None = None

    @cached_property
    def parts(self) -> list[Part]:
        """They are worked out once, since a pack asks several things of each of thousands of events."""
        return [self._candour(), self._outside(), self._review(), self._actions(), self._recurrence()]

    @property
    def is_finished(self) -> bool:
        return all(part.is_finished for part in self.parts)

    @property
    def is_overdue(self) -> bool:
        return any(part.is_overdue for part in self.parts)

    @property
    def is_ready_for_check(self) -> bool:
        """Until its actions are in place, it is too early to say that an event has not recurred."""
        return self._review().is_finished and self._actions().is_finished

    def _candour(self) -> Part:
        name = _CANDOUR
        duties: list[CandourStage | Deadline] = [*self.stages, *self.disclosures]
        owed_days = [stage.due_on for stage in self.stages if stage.is_owed]
        owed_days += [deadline.due_on for deadline in self.disclosures if not deadline.done_on]
        if owed_days:
            return self._still_owed(name, f"{len(owed_days)} of {len(duties)} stages owed", min(owed_days))
        if not duties:
            return Part(name, "None on record", is_finished=True)
        not_done = [stage for stage in self.stages if stage.outcome != CandourStage.Outcome.DONE]
        if not_done:
            return Part(name, f"Finished, with a reason for {len(not_done)} not done", is_finished=True)
        return Part(name, "Done", is_finished=True)

    def _outside(self) -> Part:
        name = _OUTSIDE
        owed_days = [report.due_on for report in self.outside_reports if not report.done_on]
        if owed_days:
            return self._still_owed(
                name, f"{len(owed_days)} of {len(self.outside_reports)} owed", min(owed_days)
            )
        sent_days = [report.done_on for report in self.outside_reports if report.done_on]
        return Part(
            name, f"Sent {day_label(max(sent_days))}" if sent_days else "None on record", is_finished=True
        )

    def _review(self) -> Part:
        name = _REVIEW
        for review in self.reviews:
            if review.signed_off_on is None:
                return self._still_owed(name, f"{review.get_kind_display()} under way", review.due_on)
        chosen = self.response
        signed_off_days = [review.signed_off_on for review in self.reviews if review.signed_off_on]
        if chosen and chosen.kind != ChosenResponse.NO_REVIEW and not self._has_had(chosen):
            return Part(name, f"{chosen.get_kind_display()} chosen, not started", is_finished=False)
        if signed_off_days:
            return Part(name, f"Signed off {day_label(max(signed_off_days))}", is_finished=True)
        if chosen:
            return Part(name, "No further review, by choice", is_finished=True)
        return Part(name, "No response chosen", is_finished=False)

    def _has_had(self, chosen: ChosenResponse) -> bool:
        """A huddle that is over does not stand for the investigation that was chosen after it."""
        for review in self.reviews:
            came_after = not chosen.chosen_on or review.started_on > chosen.chosen_on
            if review.kind == chosen.kind or came_after:
                return True
        return False

    def _actions(self) -> Part:
        name = _ACTIONS
        if not self.actions:
            is_reviewed = self._review().is_finished
            return Part(name, "None planned" if is_reviewed else "None yet", is_finished=is_reviewed)
        verified = [action for action in self.actions if action.accepted_on]
        state = f"{len(verified)} of {len(self.actions)} verified"
        if len(verified) == len(self.actions):
            return Part(name, state, is_finished=True)
        due_days = [action.due_on for action in self.actions if not action.done_on]
        return self._still_owed(name, state, min(due_days, default=None))

    def _recurrence(self) -> Part:
        name = _RECURRENCE
        check = self.check
        if check is None:
            return Part(name, "Not checked", is_finished=False)
        state = f"{'Yes' if check.has_recurred else 'No'}, as of {day_label(check.checked_on)}"
        if any(action.accepted_on and action.accepted_on > check.checked_on for action in self.actions):
            return Part(name, f"{state}. Check again, since an action came later", is_finished=False)
        return Part(name, state, is_finished=True)

    def _still_owed(self, name: str, state: str, due_on: date | None) -> Part:
        if due_on is None:
            return Part(name, state, is_finished=False)
        if due_on < self.as_of:
            return Part(
                name, f"{state}, overdue since {day_label(due_on)}", is_finished=False, is_overdue=True
            )
        return Part(name, f"{state}, due {day_label(due_on)}", is_finished=False)


def work_on(event_ids: Ids) -> dict[int, Work]:
    """By the event's id, in a few queries for all of them."""
    work: dict[int, Work] = defaultdict(partial(Work, today()))
    own = among(event_ids, "event")
    linked = among(event_ids, "event__duplicate_of")
    _add_duties(work, own, linked)
    _add_judgements(work, Event.objects.filter(among(event_ids)))

    event_ids_of_review: dict[int | None, list[int]] = defaultdict(list)
    for link in Review.events.through.objects.filter(own).select_related("review"):
        work[link.event_id].reviews.append(link.review)
        event_ids_of_review[link.review_id].append(link.event_id)
    theirs = Q(review__in=list(event_ids_of_review)) | own | linked
    actions = Action.objects.filter(theirs, dropped=False).annotate(counted_id=_COUNTED_ID)
    for action in actions:
        for event_id in event_ids_of_review.get(action.review_id) or [action.counted_id]:
            work[event_id].actions.append(action)
    return work


def _add_judgements(work: dict[int, Work], events: QuerySet[Event]) -> None:
    judged = events.exclude(response=None, recurrence_check=None)
    for event in judged.select_related("response", "recurrence_check"):
        work[event.pk].response = getattr(event, "response", None)
        work[event.pk].check = getattr(event, "recurrence_check", None)


def _add_duties(work: dict[int, Work], own: Q, linked: Q) -> None:
    stages = CandourStage.objects.filter(own | (linked & ~Q(outcome=""))).only("outcome", "due_on")
    for stage in stages.annotate(counted_id=_COUNTED_ID):
        work[stage.counted_id].stages.append(stage)
    deadlines = Deadline.objects.filter(own | (linked & ~Q(done_on=None)), rule__kind__in=DUTY_KINDS)
    deadlines = deadlines.filter(conversations=None).select_related("rule")
    deadlines = deadlines.only("due_on", "done_on", "rule__kind")
    for deadline in deadlines.annotate(counted_id=_COUNTED_ID):
        if deadline.rule.kind == DeadlineRule.Kind.OUTSIDE:
            work[deadline.counted_id].outside_reports.append(deadline)
        else:
            work[deadline.counted_id].disclosures.append(deadline)
