"""Who leads a review, and who is on its team."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.reviews.investigations.leading import give_lead, withdraw_review_notices
from pse_reporting.reviews.investigations.sight import oversees_review, sees_review
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.life_cycle import changing


def change_team(user: User, review: Review, *, lead: User, members: Collection[User]) -> bool:
    """The caller has locked the review. Returns whether anything was different."""
    before = set(review.members.all())
    if lead == review.lead and set(members) == before:
        return False
    if review.lead != user and not oversees_review(user, review):
        raise ValidationError("Only its lead or a safety officer can change who leads it or is on its team.")
    with changing(*review.events.all(), by=user):
        editing.apply(user, review, {"members": members})
        if not sees_review(lead, review):
            editing.apply(user, review, {"members": {*members, lead}})
        if not sees_review(lead, review):
            raise ValidationError({"lead": f"{lead} cannot lead this review. Choose someone else."})
        if lead != review.lead:
            give_lead(review, lead, by=user)
    withdraw_review_notices(review)
    joined = [member.pk for member in set(members) - before - {user, lead} if sees_review(member, review)]
    tell(joined, review, f"team {review.pk} {review.version}", "You are on the team of a review.")
    return True


def has_led(user: User, review: Review) -> bool:
    return review.lead == user or review.former_leads.filter(pk=user.pk).exists()


def is_barred_from_signing(user: User, review: Review) -> bool:
    return review.kind == Review.Kind.INVESTIGATION and has_led(user, review)


def check_change_of_kind(user: User, review: Review, kind: str) -> None:
    """Its lead could otherwise call a full investigation something else, and then sign it off."""
    if review.kind != Review.Kind.INVESTIGATION or kind == review.kind:
        return
    if has_led(user, review) or not oversees_review(user, review):
        message = "Only a safety officer who has not led a full investigation can make it another kind."
        raise ValidationError({"kind": message})
