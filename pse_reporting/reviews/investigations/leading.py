"""An open review is always led by someone who can see it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit import editing
from pse_reporting.reviews.investigations.sight import officers_of_review, sees_review
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.notifying import people_told_of, tell, withdraw_notices


@contextmanager
def minding_leads(reviews: Iterable[Review], *, by: User, confirmed: bool) -> Iterator[None]:
    """Around a change that could take one of these reviews out of its lead's sight."""
    led = [review for review in reviews if sees_review(review.lead, review)]
    yield
    lost = [review for review in led if not sees_review(review.lead, review)]
    if lost:
        editing.confirm(" ".join(_warning(review, by) for review in lost), confirmed=confirmed)
    for review in lost:
        review.refresh_from_db()
        if not review.signed_off_on:
            pass_lead(review, by=by)


def _warning(review: Review, reader: User) -> str:
    name = f"the review “{review}”" if sees_review(reader, review) else "a review"
    loss = f"{review.lead} leads {name}, and will no longer be able to open it."
    return loss if review.signed_off_on else f"{loss} A safety officer will lead it instead."


def withdraw_review_notices(review: Review) -> None:
    """From whoever can no longer open the review, or the action, that the notice links to."""
    actions = list(review.actions.all())
    readers = {person.pk for person in people_told_of(review, *actions) if sees_review(person, review)}
    withdraw_notices(review, but_for=readers)
    for action in actions:
        withdraw_notices(action, but_for={*readers, action.owner_id})


def pass_lead(review: Review, *, by: User | None) -> None:
    """To the officer who made the change, or else to another who sees the whole review."""
    officers = officers_of_review(review)
    if not officers:
        return  # it is passed on once there is one
    heir = by if by and by.pk in officers else User.objects.get(pk=min(officers))
    editing.claim(review, None)
    give_lead(review, heir, by=by)


def give_lead(review: Review, heir: User, *, by: User | None) -> None:
    review.former_leads.add(review.lead)
    editing.apply(by or OPERATOR, review, {"lead": heir})
    if heir != by:
        tell([heir.pk], review, f"lead {review.pk} {review.version}", "A review has been handed to you.")
