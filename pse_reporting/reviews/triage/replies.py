"""What a reporter adds later. Like the report, it keeps only its day, and leaves no audit row."""

from django.core.exceptions import ValidationError
from django.db import transaction

from narrative.courtesy import is_only_thanks
from narrative.safeguarding import safeguarding_words
from pse_reporting.accounts.models import today
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.attachments.storing import store_attachment
from pse_reporting.events.models import Attachment, Event, Message, Report
from pse_reporting.events.priority import worrying_words
from pse_reporting.events.reporters.conversation import reply_is_for_officers, since_the_last_reply
from pse_reporting.limits import MESSAGES_A_REPORT
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.routing import Team


@transaction.atomic
def add_to_report(
    *, report: Report, text: str = "", upload: CleanFile | None = None, for_officers: bool = False
) -> Attachment | None:
    """Words, a file or both. All but a bare thank-you opens the event again, even if it was set aside.

    `for_officers` says that the reporter was told that only officers would read it, which then holds.
    """
    if not (text or upload):
        raise ValidationError({"text": "Write something to send, or choose a file."})
    with changing(report.event, by=None):
        if report.messages.count() >= MESSAGES_A_REPORT:
            raise ValidationError("This report has too many messages. Please file a new one.")
        officers_only = for_officers or reply_is_for_officers(report)
        attachment = store_attachment(report, upload, officers_only=officers_only) if upload else None
        asker_id = _asker_of(report)
        worrying = worrying_words(text)
        is_news = bool(upload or worrying) or not is_only_thanks(text) or _has_been_asked_something(report)
        message = Message(
            report=report,
            kind=Message.Kind.FROM_REPORTER,
            text=text or "Attached a file.",
            day=today(),
            officers_only=officers_only,
        )
        message.full_clean()
        message.save()
        if not is_news:
            return None
        # Managers see the flag, so it must not tell of what was written to the officers alone.
        raises_concern = bool(safeguarding_words(text)) and not officers_only
        is_first_concern = raises_concern and not report.event.counted_as.safeguarding_concern
        # On the report's own event too, which takes the news with it if it is unlinked.
        for event in {report.event, report.event.counted_as}:
            event.safeguarding_concern |= raises_concern
            _mark_as_news(event, message, worrying)
    if is_first_concern:
        alerts.tell_of_concern(report.event.counted_as)
        alerts.tell_of_concern(report.event)
    _tell_of(message, asker_id, is_worrying=bool(worrying) and not is_first_concern)
    return attachment


def _has_been_asked_something(report: Report) -> bool:
    """Even "OK, thanks" can then be an answer. A reviewer may ask without marking it as a question."""
    unanswered = since_the_last_reply(report)
    return any(message.kind == Message.Kind.QUESTION or "?" in message.text for message in unanswered)


def _asker_of(report: Report) -> int | None:
    """Whoever asked the last question is waiting for the answer."""
    question = report.messages.filter(kind=Message.Kind.QUESTION).last()
    return question.author_id if question else None


def _mark_as_news(event: Event, message: Message, worrying: list[str]) -> None:
    managers_read_it = not message.officers_only and message.report.event.unit_id == event.unit_id
    if managers_read_it and event == message.report.event:
        event.flagged_words = list(dict.fromkeys([*event.flagged_words, *worrying]))
    if worrying or event.set_aside or not managers_read_it:
        event.awaits_officer = True
    event.has_reply = True
    event.version += 1  # whoever is about to close it has not read this
    event.save()


def _tell_of(message: Message, asker_id: int | None, *, is_worrying: bool) -> None:
    """A person is told once: of the counted event if they see it, and otherwise of the linked report."""
    own = message.report.event
    counted = Event.objects.get(pk=own.counted_as.pk)
    team = Team.around(own, counted)
    key = f"reply {message.pk}"
    if is_worrying:
        text = "A reporter has added something that a safety officer should read now."
        tell(team.officers_of(counted), counted, key, text, urgent=True)
        tell(team.officers_of(own), own, key, text, urgent=True)

    waiting = team.handlers_of(counted)
    if asker_id:
        waiting.add(asker_id)
    may_read_it = team.officers_of(own) if message.officers_only else team.readers_of(own)
    told = waiting & may_read_it
    tell(told & team.readers_of(counted), counted, key, "A reporter has replied.")
    tell(told, own, key, "A reporter has replied.")
