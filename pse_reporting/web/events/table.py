"""The rows of a table of events, which `events/table.html` draws."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Harm, Kind, Status
from pse_reporting.reviews.duties.queries import Duty
from pse_reporting.reviews.triage.queries import ListedEvent, as_listed, sorted_by
from pse_reporting.web.templatetags.scales_and_places import where_it_arose

_LATE_AFTER = timedelta(days=14)
_HOLDERS: dict[str, str] = {Status.WITH_MANAGER: "A manager", Status.WITH_OFFICER: "An officer"}


@dataclass(frozen=True)
class Mark:
    """A small badge beside a subject. One with the plain tone asks nothing of the reader."""

    meaning: str
    icon: str
    tone: str = "plain"
    in_this_case: str = ""
    is_wordy: bool = False  # A line has no room for what it says in this case.

    @property
    def words(self) -> str:
        return self.in_this_case or self.meaning


@dataclass(frozen=True)
class Row:
    """A line has room for the words of one mark. The others show their icons."""

    event: Event
    due: Duty | None
    first_mark: Mark | None
    other_marks: list[Mark]

    @property
    def who_has_it(self) -> str:
        """It is blank where the status says more."""
        if not self.event.is_open:
            return ""
        if self.event.assignee:
            return str(self.event.assignee)
        return _HOLDERS.get(self.event.status, "")

    @property
    def reached_nobody(self) -> bool:
        """Its kind then says more than its harm."""
        could_not_harm = self.event.kind in (Kind.NEAR_MISS, Kind.UNSAFE_CONDITION)
        return could_not_harm and self.event.harm in ("", Harm.NONE)


def sorted_page(request: HttpRequest, events: QuerySet[Event], size: int) -> "Page[Event]":
    """The page that the address asks for, in the order that it asks for."""
    in_order = sorted_by(events, request.GET.get("sort", ""))
    return Paginator(in_order, size).get_page(request.GET.get("page"))


def rows_for(user: User, events: Iterable[Event]) -> list[Row]:
    rows = []
    for listed in as_listed(user, list(events)):
        pressing = list(_pressing_marks(listed)) if listed.event.is_open else []
        row = Row(
            event=listed.event,
            due=listed.next_due,
            first_mark=pressing[0] if pressing else None,
            other_marks=[*pressing[1:], *_plain_marks(listed)],
        )
        rows.append(row)
    return rows


def _pressing_marks(listed: ListedEvent) -> Iterator[Mark]:
    """The most pressing first."""
    event = listed.event
    if listed.alert_is_waiting:
        yield Mark("Alert not acknowledged", "bell-alert", "bad")
    if event.safeguarding_concern:
        yield Mark("Possible safeguarding", "shield-exclamation", "bad")
    if event.unaccepted_harm:
        grade = event.get_unaccepted_harm_display().lower()
        yield Mark(
            "Graded down", "arrow-trending-down", "warning", f"Graded down from {grade}", is_wordy=True
        )
    if event.marked_term:
        yield Mark("For an officer", "flag", "warning", f"For an officer: {event.marked_term}", is_wordy=True)
    if event.flagged_words:
        yield Mark("Worrying words", "exclamation-triangle", "warning", f"Says “{event.flagged_words[0]}”")
    if event.has_reply:
        yield Mark("Reply", "chat-bubble-left", "info", "The reporter has replied", is_wordy=True)
    if listed.is_like_a_safety_alert:
        yield Mark("Like a safety alert", "megaphone", "warning")
    if listed.is_recurrence:
        yield Mark("Recurrence", "arrow-path", "warning")
    elif listed.may_be_recurrence:
        yield Mark("Perhaps a recurrence", "arrow-path", "info")
    if event.report.told_by:
        yield Mark("Patient or family", "users", "info", "From a patient or family", is_wordy=True)


def _plain_marks(listed: ListedEvent) -> Iterator[Mark]:
    event = listed.event
    if event.arose_elsewhere:
        yield Mark("Arose elsewhere", "map-pin", in_this_case=f"Arose {where_it_arose(event)}")
    if event.occurred_on and event.filed_on and event.filed_on - event.occurred_on > _LATE_AFTER:
        day = date_format(event.filed_on, "j M Y")
        yield Mark("Reported over two weeks later", "calendar", in_this_case=f"Reported {day}")
    if listed.was_seen_before:
        yield Mark("Seen before", "square-2-stack")
    if listed.has_a_lesson:
        yield Mark("Has a lesson", "light-bulb")
