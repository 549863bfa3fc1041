"""What a review needs before it is signed off. Its page lists these, and signing off checks them."""

from dataclasses import dataclass
from enum import StrEnum

from pse_reporting.events.models import Event
from pse_reporting.reviews.investigations.responding import responses_behind
from pse_reporting.reviews.investigations.templates import sections_of
from pse_reporting.reviews.models import Review


class Need(StrEnum):
    FINDINGS = "findings"
    INVESTIGATION = "investigation"
    FAMILY = "family"
    HEADINGS = "headings"
    REPLIES = "replies"


@dataclass(frozen=True)
class SignOffTask:
    need: Need
    title: str
    lack: str  # What is missing, in a sentence. It is empty once the task is done.
    is_required: bool = False  # Without any other, the officer is warned and may go ahead.


def sign_off_tasks(review: Review) -> list[SignOffTask]:
    """Those that apply to this review, whether they are done or not."""
    tasks = [
        _findings(review),
        _full_investigation(review),
        _family_questions(review),
        _headings(review),
        _replies(review),
    ]
    return [task for task in tasks if task]


def events_that_close_with(review: Review) -> list[Event]:
    """The open ones that no other open review has."""
    other_reviews = Review.objects.filter(signed_off_on=None).exclude(pk=review.pk)
    events = review.events.exclude(reviews__in=other_reviews).order_by("pk")
    return [event for event in events if event.is_open]


def _findings(review: Review) -> SignOffTask:
    lack = "" if review.findings.strip() else "Write the findings before signing off."
    return SignOffTask(Need.FINDINGS, "Write the findings", lack, is_required=True)


def _full_investigation(review: Review) -> SignOffTask | None:
    if review.kind == Review.Kind.INVESTIGATION:
        return None
    chosen = responses_behind(review).filter(kind=Review.Kind.INVESTIGATION)
    awaiting_one = chosen.exclude(event__reviews__kind=Review.Kind.INVESTIGATION)
    owed = [str(response.event) for response in awaiting_one]
    if not owed:
        return None
    lack = f"A full investigation was chosen for {', '.join(owed)}, and this review is not one."
    return SignOffTask(Need.INVESTIGATION, "Hold a full investigation", lack)


def _family_questions(review: Review) -> SignOffTask | None:
    answers = [question.answer for question in review.family_questions.all()]
    if not answers:
        return None
    lack = "" if all(answers) else "A question from the family has no answer."
    return SignOffTask(Need.FAMILY, "Answer the family's questions", lack)


def _headings(review: Review) -> SignOffTask | None:
    if review.kind != Review.Kind.INVESTIGATION:
        return None
    empty = [f"“{heading.title}”" for heading, text in sections_of(review).items() if not text]
    lack = f"Nothing is written under {', '.join(empty)}." if empty else ""
    return SignOffTask(Need.HEADINGS, "Write under each heading", lack)


def _replies(review: Review) -> SignOffTask:
    has_a_reply = any(event.has_reply for event in review.events.all())
    closing = events_that_close_with(review) if has_a_reply else []
    replied = [str(event) for event in closing if event.has_reply]
    lack = f"Nobody has acted since a reporter last added to {', '.join(replied)}. Have you read it?"
    return SignOffTask(Need.REPLIES, "Read any new replies", lack if replied else "")
