"""The demo's chosen responses, a full investigation under way, and actions that have no review."""

import io

from PIL import Image, ImageDraw

from pse_reporting.accounts.models import Unit, User
from pse_reporting.demo.people import Cast
from pse_reporting.demo.sources import days_ago
from pse_reporting.events.attachments.cleaning import CleanFile, redraw
from pse_reporting.events.models import Event, Harm, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.corrective_actions.planning import plan_action, update_action
from pse_reporting.reviews.investigations.family import save_family_question
from pse_reporting.reviews.investigations.responding import choose_response
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.models import Action, ChosenResponse, FamilyQuestion, Review

_SECTIONS = {
    "scope": "The care from admission until the harm was found. It does not judge any one person's work.",
    "involvement": "We met the family twice. They most want to know whether it could have been seen sooner.",
    "sources": "The notes, the rota, a visit to the ward, and conversations with five members of staff.",
}
_FAMILY_QUESTIONS = {
    "Who can we ring while this is going on?": "The investigator, who will also ring every other Friday.",
    "Could it have been noticed sooner?": "",
}


def respond_to_events(cast: Cast) -> None:
    closed = visible_to(cast.officer).filter(status=Status.CLOSED, reviews=None).order_by("-day", "-pk")
    _start_an_investigation(cast.officer, closed.filter(harm=Harm.SEVERE)[0])
    minor_fall = closed.filter(harm=Harm.NONE, annotations__term__code="ST14")[0]
    _act_without_a_review(cast, minor_fall)
    _backdate_an_overdue_action(cast)


def _start_an_investigation(officer: User, event: Event) -> None:
    investigator = User.objects.get(username="investigator")
    review = start_review(
        user=officer,
        title="Severe harm: could it have been seen sooner?",
        kind=Review.Kind.INVESTIGATION,
        events=[event],
        lead=investigator,
        team="A patient safety partner",
        due_on=days_ago(3),
        reason="The harm was severe, and we do not yet understand how it came about.",
    )
    Review.objects.filter(pk=review.pk).update(started_on=max(days_ago(93), event.day or days_ago(93)))
    update_review(user=investigator, review=review, changes={"sections": _SECTIONS}, version=None)
    for question, answer in _FAMILY_QUESTIONS.items():
        asked = FamilyQuestion(review=review, question=question, answer=answer)
        save_family_question(user=investigator, question=asked)


def _act_without_a_review(cast: Cast, event: Event) -> None:
    reason = "Nobody was hurt, and the review of falls on the way to the toilet covers it."
    choose_response(user=cast.officer, event=event, kind=ChosenResponse.NO_REVIEW, reason=reason)
    action = Action(
        event=event,
        title="Fit night lights on the way to the toilets",
        strength=Action.Strength.STRONGER,
        owner=cast.manager,
        due_on=days_ago(-21),
    )
    plan_action(user=cast.officer, action=action)


def _backdate_an_overdue_action(cast: Cast) -> None:
    action = Action(
        title="Check the suction at every bed each morning",
        strength=Action.Strength.INTERMEDIATE,
        owner=cast.manager,
        decided_on=days_ago(120),
        due_on=days_ago(90),
    )
    plan_action(user=cast.officer, action=action, units=[Unit.objects.get(name="Birch ward")])
    changes = {"done_on": days_ago(91), "evidence": "The checklist is in use."}
    update_action(user=cast.manager, action=action, changes=changes, version=None, upload=_checklist())


def _checklist() -> CleanFile:
    picture = Image.new("RGB", (320, 80), "white")
    ImageDraw.Draw(picture).text(
        (10, 30), "Morning checks, Birch ward: suction at beds 1 to 24", fill="black"
    )
    file = io.BytesIO()
    picture.save(file, "PNG")
    return redraw(file.getvalue())
