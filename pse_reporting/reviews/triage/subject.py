"""Giving an event a subject in a handler's own words."""

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.models import Event
from pse_reporting.matching.text.subjects import Subjects
from pse_reporting.reviews.triage.handling import handling


def reword_subject(*, user: User, event: Event, words: str, version: int | None = None) -> None:
    """With no words, or those that it would have anyway, it goes on following the terms and the text."""
    with handling(user, event, version):
        words = " ".join(words.split())
        if words == Subjects().made_for(event):
            words = ""
        if words == event.own_subject:
            raise NothingChangedError
        event.own_subject = Event._meta.get_field("own_subject").clean(words, event)
        event.version += 1
        event.save()
        audit.record(
            user, "event.subject_changed", event, ["own_subject"], detail=f"Subject: {words or 'automatic'}."
        )
