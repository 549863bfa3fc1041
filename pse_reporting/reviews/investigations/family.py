"""The questions that a patient or their family put to a review, and its answers."""

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.limits import FAMILY_QUESTIONS_A_REVIEW
from pse_reporting.reviews.investigations.reviewing import lock_review
from pse_reporting.reviews.models import FamilyQuestion


@transaction.atomic
def save_family_question(*, user: User, question: FamilyQuestion) -> None:
    review = question.review
    lock_review(user, review)
    if review.family_questions.exclude(pk=question.pk).count() >= FAMILY_QUESTIONS_A_REVIEW:
        raise ValidationError(f"A review can have {FAMILY_QUESTIONS_A_REVIEW} questions from the family.")
    question.full_clean()
    question.save()
    detail = f"The family asked: {question.question}\nAnswer: {question.answer or 'none yet'}"
    audit.record(user, "family_question.saved", review, detail=detail)


@transaction.atomic
def remove_family_question(*, user: User, question: FamilyQuestion) -> None:
    lock_review(user, question.review)
    detail = f"Removed the family's question: {question.question}"
    audit.record(user, "family_question.removed", question.review, detail=detail)
    question.delete()
