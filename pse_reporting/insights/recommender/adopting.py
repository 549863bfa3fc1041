"""Taking up a recommendation as a corrective action."""

from datetime import timedelta

from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.events.models import Event
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.corrective_actions.planning import plan_action, shared_subjects
from pse_reporting.reviews.investigations.reviewing import hold_review, start_review
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action, Review

DAYS_TO_DO_IT = 30


@transaction.atomic
def review_for(*, user: User, event: Event) -> Review:
    """The event's open review, started if there is none."""
    editing.claim(event, None)
    existing = reviews_visible_to(user).filter(events=event, signed_off_on=None).first()
    return existing or start_review(
        user=user, title=f"Review of {event}"[:NAME_LENGTH], kind=Review.Kind.HUDDLE, events=[event]
    )


@transaction.atomic
def adopt(*, user: User, review: Review, title: str, earlier: Action | None = None) -> Action:
    """It is the user's, and counts as weak unless it repeats an earlier action, until they change the
    plan."""
    hold_review(user, review, even_if_signed=True)
    if existing := review.actions.filter(title=title).first():
        return existing
    action = Action(review=review, title=title, owner=user, due_on=today() + timedelta(days=DAYS_TO_DO_IT))
    action.strength = earlier.strength if earlier else Action.Strength.WEAKER
    plan_action(user=user, action=action, terms=shared_subjects(review))
    return action
