"""The demo's open review, with a proposed timeline and an operation note."""

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Status
from pse_reporting.matching.models import Mention
from pse_reporting.matching.text.event_mentions import update_mentions
from pse_reporting.matching.text.mentions import judge_mention
from pse_reporting.reviews.investigations.proposing_steps import draft_timelines
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.investigations.timeline import paste_note
from pse_reporting.reviews.models import Review, TimelineSource

_OPERATION_NOTE = (
    "PROCEDURE: Left hip hemiarthroplasty.\n"
    "The patient was brought to theatre at 14:10 and placed on her right side. "
    "Cefuroxime was given at 14:20. "
    "The hip was prepped and draped. "
    "A displaced fracture was seen, with no sign of infection. "
    "The prosthesis was inserted and the wound was closed with sutures. "
    "Swab counts were correct at 15:35."
)


def start_review_of_a_fracture(officer: User) -> None:
    _find_all_mentions()
    _confirm_todays_fracture(officer)
    falls = Event.objects.filter(
        mentions__name="fracture", status=Status.CLOSED, annotations__term__code="ST14"
    )
    review = start_review(
        user=officer,
        title="A fall with a fracture",
        kind=Review.Kind.AFTER_ACTION,
        events=[falls.latest("day")],
    )
    paste_note(user=officer, review=review, text=_OPERATION_NOTE)
    while TimelineSource.objects.filter(is_read=False).exists():
        draft_timelines()


def _find_all_mentions() -> None:
    has_more = True
    while has_more:
        has_more = update_mentions()


def _confirm_todays_fracture(officer: User) -> None:
    event = Event.objects.filter(reports__patient_reference="DEMO-0412", status=Status.NEW).earliest("pk")
    for mention in Mention.objects.filter(event=event, name="fracture"):
        judge_mention(officer=officer, mention=mention, verdict=True)
