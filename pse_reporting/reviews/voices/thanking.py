"""What a manager or an officer does with good care: pass it on, or find that it is something else."""

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.models import COUNTED_KINDS, Event, Message, Status, Thanks
from pse_reporting.events.reporters.conversation import reports_with_a_reporter, send_message
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.updating import NOT_COUNTED

PASSED_ON = "Thank you for telling us about this good care. We have passed it on to the team."


def pass_on_thanks(
    *, user: User, event: Event, words: str = "", in_huddle: bool = True, version: int | None = None
) -> None:
    """Close it and tell its reporter. Doing it again changes the words, or whether the huddle shows it."""
    with handling(user, event, version):
        _check_it_can_be_passed_on(event)
        thanks = Thanks.objects.filter(event=event).first()
        if thanks is None:
            thanks = Thanks(event=event, passed_on_by=user, passed_on=today())
            for report in reports_with_a_reporter([event]):
                send_message(report, author=user, kind=Message.Kind.UPDATE, text=PASSED_ON)
        elif thanks.words == words and thanks.in_huddle == in_huddle and not event.is_open:
            raise editing.NothingChangedError
        if thanks.words != words:
            thanks.passed_on_by = user
        thanks.words = words
        thanks.in_huddle = in_huddle
        thanks.full_clean()
        thanks.save()
        audit.record(user, "thanks.passed_on", event, detail="Passed the thanks on to the team.")
        editing.apply(user, event, {"status": Status.CLOSED})
        event.version += 1
        event.save(update_fields=["version"])


def _check_it_can_be_passed_on(event: Event) -> None:
    _require_good_care(event)
    if not event.is_standing:
        raise ValidationError(NOT_COUNTED)
    if event.unit_id is None:
        raise ValidationError("It names no unit, so there is no team to thank. Correct the unit first.")
    if event.officers_only:
        raise ValidationError("It is kept from the ward, so it cannot be passed to the team.")


def count_as_an_event(*, user: User, event: Event, kind: str, version: int | None = None) -> None:
    """The one fact that a manager may correct, since she is the first to read it. An officer then sees it."""
    with handling(user, event, version) as scope:
        _require_good_care(event)
        if kind not in COUNTED_KINDS:
            raise ValidationError({"kind": "Choose an incident, a near miss or an unsafe condition."})
        if event.set_aside:
            raise ValidationError(NOT_COUNTED)
        event.awaits_officer |= not scope.oversees(event)
        editing.apply(user, event, {"kind": kind})


def _require_good_care(event: Event) -> None:
    if not event.is_good_care:
        raise ValidationError("This is not filed as good care.")
