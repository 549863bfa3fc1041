"""Taking up a recommendation as a corrective action."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction

from narrative.outcomes import outcomes_in
from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import require_sight
from pse_reporting.insights.recommender.candidates import WARNING_BY_VERDICT
from pse_reporting.insights.recommender.features import corrective_action_id_in, lesson_id_in
from pse_reporting.reviews.corrective_actions.aims import shared_subjects
from pse_reporting.reviews.corrective_actions.planning import plan_action
from pse_reporting.reviews.corrective_actions.sight import reviewed_actions
from pse_reporting.reviews.investigations.reviewing import lock_review
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action, Review

_DAYS_TO_DO_IT = 30


@dataclass(frozen=True)
class Adoption:
    corrective_action: Action
    is_new: bool


@transaction.atomic
def adopt_for_review(*, user: User, review: Review, title: str, key: str) -> Adoption:
    """Plan the recommendation that has this key, as the user's own, unless the review has it already."""
    lock_review(user, review, even_if_signed=True)
    return _adopt(user, Action(review=review, title=title), key)


def _adopt(user: User, action: Action, key: str) -> Adoption:
    existing = Action.objects.filter(review=action.review, event=action.event, title=action.title).first()
    if existing:
        return Adoption(existing, is_new=False)

    earlier = _earlier_action(user, key)
    if _is_known_to_fail(earlier, action.title):
        raise ValidationError("That was tried and did not work, so it was not made into an action.")

    action.description = _what_the_lesson_advises(key)
    action.owner = user
    action.due_on = today() + timedelta(days=_DAYS_TO_DO_IT)
    action.strength = earlier.strength if earlier else Action.Strength.WEAKER
    plan_action(user=user, action=action, terms=shared_subjects(action.events))
    return Adoption(action, is_new=True)


@transaction.atomic
def adopt_for_event(*, user: User, event: Event, title: str, key: str) -> Adoption:
    """Plan the recommendation in the event's open review, or on the event itself if it has none."""
    editing.claim(event, None)
    review = reviews_visible_to(user).filter(events=event, signed_off_on=None).first()
    if review is None:
        require_sight(user, event)
        return _adopt(user, Action(event=event, title=title), key)
    return adopt_for_review(user=user, review=review, title=title, key=key)


def _earlier_action(user: User, key: str) -> Action | None:
    earlier_id = corrective_action_id_in(key)
    return reviewed_actions(user).filter(pk=earlier_id).first() if earlier_id else None


def _what_the_lesson_advises(key: str) -> str:
    """It is empty unless the key is a published lesson's."""
    lesson_id = lesson_id_in(key)
    lesson = published_lessons().filter(pk=lesson_id).first() if lesson_id else None
    return " ".join(outcomes_in(lesson.what_helped).helped) if lesson else ""


def _is_known_to_fail(earlier: Action | None, title: str) -> bool:
    """The page offers no such thing, but it may have been drawn before the verdict came."""
    if earlier:
        return earlier.verdict in WARNING_BY_VERDICT
    return bool(outcomes_in(title).failed)
