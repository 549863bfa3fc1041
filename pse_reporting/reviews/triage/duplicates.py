"""Linking several reports of one event so that they count once, and undoing that."""

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.linking import counted_together, make_restrictions_last
from pse_reporting.events.models import SERIOUS_HARMS, Event, Message, Status
from pse_reporting.events.reporters.conversation import reports_with_a_reporter, send_message
from pse_reporting.events.visibility import require_oversight
from pse_reporting.reviews.duties.owed import any_owes_a_duty
from pse_reporting.reviews.investigations.sight import reviews_drawing_on
from pse_reporting.reviews.triage.concerns import has_grounds_for_concern, has_words_of_concern, raise_concern
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.restricting import require_an_officer


def link_duplicate(
    *,
    officer: User,
    duplicate: Event,
    original: Event | None,
    version: int | None = None,
    confirmed: bool = False,
) -> bool:
    """Count `duplicate` as another report of `original`, or with None as an event of its own again.

    Returns whether that was not so already.
    """
    both = [duplicate, original] if original else [duplicate]
    with changing(*both, by=officer, confirmed=confirmed):
        for event in both:
            require_oversight(officer, event)
        if duplicate.duplicate_of == original:
            return False
        if original:
            _link(officer, duplicate, original)
        else:
            editing.claim(duplicate, version)
            _unlink(officer, duplicate)
    return True


def _link(officer: User, duplicate: Event, original: Event) -> None:
    _check_link(duplicate, original)
    if not original.is_live and any_owes_a_duty(officer, [duplicate]):
        editing.apply(officer, original, {"status": Status.NEW})  # imported history can owe nothing
    editing.apply(officer, duplicate, {"duplicate_of": original})
    audit.record(officer, "event.linked", original, detail=f"Linked the report {duplicate}.")
    original.has_reply |= duplicate.has_reply
    original.awaits_officer |= duplicate.awaits_officer
    original.safeguarding_concern |= duplicate.safeguarding_concern
    original.marked_term = original.marked_term or duplicate.marked_term
    original.version += 1  # whoever is about to close it has not read this report
    original.save()
    require_an_officer(original)
    _pass_on_outcomes(original, duplicate)


def _unlink(officer: User, duplicate: Event) -> None:
    original = duplicate.counted_as
    if reviews_drawing_on([original.pk]).exists():
        make_restrictions_last(original)
    editing.apply(officer, duplicate, {"duplicate_of": None})
    audit.record(officer, "event.linked", original, detail=f"Unlinked the report {duplicate}.")
    was_ever_serious = original.was_graded_serious or original.report.harm in SERIOUS_HARMS
    if not was_ever_serious:
        original.unaccepted_harm = ""  # it came from a linked report, and is derived again from the rest
    _part_concerns(original, duplicate)
    original.version += 1
    original.save()


def _part_concerns(original: Event, unlinked: Event) -> None:
    """A concern goes with the report that raised it. `changing` finds any marked term that is left."""
    if original.marked_term_id == unlinked.marked_term_id:
        original.marked_term = None
    if not original.safeguarding_concern:
        return
    if not unlinked.safeguarding_concern and has_words_of_concern(unlinked):
        raise_concern(unlinked)  # an upgrade flags only the event that is counted
    if unlinked.safeguarding_concern:
        original.safeguarding_concern = has_grounds_for_concern(original)


def _check_link(duplicate: Event, original: Event) -> None:
    if duplicate.duplicate_of_id:
        raise ValidationError(f"{duplicate} is already linked to another event. Undo that link first.")
    if duplicate.set_aside:
        raise ValidationError(f"{duplicate} is set aside. Count it again first.")
    if duplicate.is_good_care or original.is_good_care:
        raise ValidationError(
            "Good care is never linked. If it tells of an incident, correct its kind first."
        )
    if duplicate == original or not original.is_counted:
        raise ValidationError("Link it to another event, which is not itself linked or set aside.")
    if duplicate.duplicates.exists() or duplicate.reviews.exists():
        raise ValidationError(f"{duplicate} has linked reports or a review. Link {original} to it instead.")


def _pass_on_outcomes(original: Event, duplicate: Event) -> None:
    """Its reporter hears what changed because of the event, although that was said before the link."""
    outcomes = Message.objects.filter(report__event__in=counted_together(original), kind=Message.Kind.OUTCOME)
    for report in reports_with_a_reporter([duplicate]):
        for outcome in outcomes:
            if not report.messages.filter(kind=outcome.kind, text=outcome.text).exists():
                draws_on = list(outcome.draws_on.all())
                send_message(
                    report, author=outcome.author, kind=outcome.kind, text=outcome.text, draws_on=draws_on
                )
