"""Adding, opening and removing the files of reviews and corrective actions."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.holds import everything_is_held, is_held
from pse_reporting.limits import FILES_A_REVIEW_OR_ACTION
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to, officers_of_action
from pse_reporting.reviews.investigations.reviewing import lock_review
from pse_reporting.reviews.investigations.sight import oversees_review, reviews_visible_to
from pse_reporting.reviews.models import Action, Review, ReviewFile


def files_visible_to(user: User) -> QuerySet[ReviewFile]:
    return ReviewFile.objects.filter(
        Q(review__in=reviews_visible_to(user)) | Q(action__in=actions_visible_to(user))
    )


def note_file_viewed(*, user: User, file: ReviewFile) -> None:
    audit.record(user, audit.VIEWED, _holder_of(file), ["attachment"])


@transaction.atomic
def attach_to_review(*, user: User, review: Review, upload: CleanFile) -> ReviewFile:
    lock_review(user, review)
    return _store(user, review, upload)


@transaction.atomic
def attach_evidence(*, user: User, action: Action, upload: CleanFile) -> ReviewFile:
    _lock_action(user, action)
    return _store(user, action, upload)


@transaction.atomic
def remove_file(*, user: User, file: ReviewFile) -> None:
    """An officer may. So may whoever attached it, until the sign-off or the acceptance rests on it."""
    holder = _holder_of(file)
    if isinstance(holder, Review):
        lock_review(user, holder, even_if_signed=True)
        events = list(holder.events.all())
        is_officer = oversees_review(user, holder)
        is_settled = bool(holder.signed_off_on)
    else:
        _lock_action(user, holder)
        events = holder.events
        is_officer = user.pk in officers_of_action(holder)
        is_settled = bool(holder.done_on)
    if not is_officer and (is_settled or file.added_by != user):
        raise ValidationError("Only a safety officer can remove this file.")
    if everything_is_held() or any(map(is_held, events)):
        raise ValidationError("A legal hold covers this file, so it cannot be removed.")
    file.delete()
    holder.version += 1  # Whoever is about to accept it, or sign it off, saw the file there.
    holder.save(update_fields=["version"])
    audit.record(user, "file.removed", holder, detail="Removed a file.")


def _holder_of(file: ReviewFile) -> Review | Action:
    holder = file.review or file.action
    assert holder is not None
    return holder


def _lock_action(user: User, action: Action) -> None:
    editing.claim(action, None)
    if not actions_visible_to(user).filter(pk=action.pk).exists():
        raise PermissionDenied


def _store(user: User, holder: Review | Action, upload: CleanFile) -> ReviewFile:
    if holder.files.count() >= FILES_A_REVIEW_OR_ACTION:
        raise ValidationError(
            f"It has {FILES_A_REVIEW_OR_ACTION} files, which is the most. Remove one first."
        )
    file = holder.files.create(
        content_type=upload.content_type, data=upload.data, added_by=user, added_on=today()
    )
    audit.record(user, "file.attached", holder, detail="Attached a file.")
    return file
