"""An open review is always led by someone who can see it, and its team gains nothing that is kept."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit import editing
from pse_reporting.events.visibility import kept_from_managers
from pse_reporting.reviews.investigations.sight import officers_of_review, oversees_review, sees_review
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.notifying import people_told_of, tell, withdraw_notices


@contextmanager
def minding_leads(reviews: Iterable[Review], *, by: User, confirmed: bool) -> Iterator[None]:
    """Around a change that could take one of these reviews out of its lead's sight, or its team's."""
    reviews = list(reviews)
    led = [review for review in reviews if sees_review(review.lead, review)]
    open_to_the_ward = [review for review in reviews if not _has_a_kept_event(review)]
    yield
    warnings = []
    for review in filter(_has_a_kept_event, open_to_the_ward):
        warnings += _take_off_all_but_officers(review, by)
    lost = [review for review in led if not sees_review(review.lead, review)]
    warnings += [_warning(review, by) for review in lost]
    if warnings:
        editing.confirm(" ".join(warnings), confirmed=confirmed)
    for review in lost:
        review.refresh_from_db()
        if not review.signed_off_on:
            pass_lead(review, by=by)


def _has_a_kept_event(review: Review) -> bool:
    return kept_from_managers().filter(reviews=review).exists()


def _take_off_all_but_officers(review: Review, by: User) -> list[str]:
    """They were chosen before it had a report that is kept from the ward, and may work there."""
    members = set(review.members.all())
    officers = {member for member in members if oversees_review(member, review)}
    if officers == members:
        return []
    editing.claim(review, None)
    editing.apply(by, review, {"members": officers})
    names = ", ".join(sorted(map(str, members - officers)))
    return [f"A report is kept from the ward, so this takes {names} off the team of its review."]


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
