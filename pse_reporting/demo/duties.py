"""The demo's candour, and its tracker of serious events."""

from django.db.models import F, QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.demo.people import Cast
from pse_reporting.demo.sources import days_ago
from pse_reporting.demo.summaries import summarise_for_the_board
from pse_reporting.events.id_sets import ids_of
from pse_reporting.events.models import Event, Status
from pse_reporting.privacy.summaries import save_summary
from pse_reporting.reviews.duties.candour import meet_disclosures, refresh_candour
from pse_reporting.reviews.duties.deadlines import refresh_deadlines
from pse_reporting.reviews.duties.gaps import gaps_in
from pse_reporting.reviews.duties.letters import letter_for, save_letter
from pse_reporting.reviews.duties.recording_candour import record_stage
from pse_reporting.reviews.models import CandourStage, ChosenResponse, RecurrenceCheck, Review
from pse_reporting.reviews.serious_events.progress import work_on
from pse_reporting.reviews.serious_events.recurring import later_and_alike
from pse_reporting.reviews.serious_events.signing import digest_of, sign_tracker
from pse_reporting.reviews.serious_events.tracker import serious_among, tracker

Kind = CandourStage.Kind

_DAYS_STILL_IN_HAND = 14
_DAYS_TO_FINISH = 90
_REVIEWED_ON_PAPER = "It was reviewed on paper, before reviews were recorded here."
_WHAT_WE_KNOW = "The harm was not found as soon as it might have been. We do not yet know why."
_SUMMARY = (
    "A patient came to severe harm. A full investigation is asking whether it could have been seen sooner. "
    "It is running late, and the family has been told why."
)


def meet_past_duties(officer: User) -> None:
    """As if at the time, so that three years of history are not all overdue."""
    for event in _serious_and_closed(days=_DAYS_STILL_IN_HAND):
        refresh_deadlines(event)
        refresh_candour(event)
        event.candour_stages.filter(due_on__lt=today()).update(
            outcome=CandourStage.Outcome.DONE,
            done_on=F("due_on"),
            by_whom="The consultant in charge",
            to_whom="The patient's family",
            recorded_by=officer,
            recorded_on=F("due_on"),
        )
        event.deadlines.filter(done_on=None, due_on__lt=today()).update(done_on=F("due_on"))
        meet_disclosures(event)


def track_serious_events(cast: Cast) -> None:
    _try_to_reach_a_family(cast.manager)
    _keep_a_family_informed(cast.officer)
    _finish_old_events(cast.officer)
    summarise_for_the_board(cast.officer)
    sign_tracker(officer=cast.officer, digest=digest_of(tracker(cast.officer)), confirmed=True)


def _serious_and_closed(*, days: int) -> QuerySet[Event]:
    closed = Event.objects.filter(status=Status.CLOSED, duplicate_of=None, day__lt=days_ago(days))
    return serious_among(closed)


def _try_to_reach_a_family(manager: User) -> None:
    conversation = CandourStage.objects.get(
        kind=Kind.CONVERSATION, event__reports__narrative__contains="on a wheelchair's footplate during"
    )
    record_stage(
        user=manager,
        stage=conversation,
        outcome="",
        by_whom=manager.name,
        to_whom="her daughter",
        note="The patient wants her daughter to be there. Rang twice, and left a message.",
    )


def _keep_a_family_informed(officer: User) -> None:
    """The event is the one whose full investigation is overdue."""
    event = Event.objects.filter(reviews__kind=Review.Kind.INVESTIGATION).earliest("reviews__due_on")
    event.candour_stages.exclude(kind=Kind.FINDINGS).update(to_whom="Mrs Hale")
    letter = event.candour_stages.get(kind=Kind.LETTER)
    text = letter_for(officer, letter)
    save_letter(officer=officer, stage=letter, letter=text.replace(gaps_in(text)[0], _WHAT_WE_KNOW))
    record_stage(
        user=officer,
        stage=event.candour_stages.get(kind=Kind.FINDINGS),
        outcome="",
        note="The investigation is not finished. We rang to say so, and to say sorry for the wait.",
    )
    save_summary(officer=officer, event=event, text=_SUMMARY)


def _finish_old_events(officer: User) -> None:
    """Those whose review or actions are unfinished stay on the tracker, however old they are."""
    old = _serious_and_closed(days=_DAYS_TO_FINISH)
    ChosenResponse.objects.bulk_create(
        ChosenResponse(
            event=event,
            kind=ChosenResponse.NO_REVIEW,
            reason=_REVIEWED_ON_PAPER,
            chosen_by=officer,
            chosen_on=event.closed_on,
        )
        for event in old.filter(reviews=None, response=None)
    )
    work = work_on(ids_of(old))
    RecurrenceCheck.objects.bulk_create(
        RecurrenceCheck(event=event, has_recurred=_has_a_later_like(event), checked_on=today())
        for event in old
        if work[event.pk].is_ready_for_check
    )


def _has_a_later_like(event: Event) -> bool:
    alike = later_and_alike(event)
    return bool(alike and alike.events_for(OPERATOR).filter(unit=event.unit).exists())
