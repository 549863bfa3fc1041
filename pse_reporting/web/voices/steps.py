"""The steps on good care, and on a report from a patient or their family."""

from typing import Any

from django import forms

from pse_reporting.events.models import COUNTED_KINDS, Contact, Thanks
from pse_reporting.reviews.voices.actions import (
    count_as_an_event,
    pass_on_thanks,
    pass_to_the_ward,
    record_answer,
)
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.shared.fields import DateInput, TextField


class PassOnThanks(Step):
    title = "Pass the thanks on to the team"
    verb = "Pass it on, and close it"
    words = TextField(
        label="Your own words to the team",
        help_text="They stand beside the report. Its reporter is told only that it was passed on.",
        required=False,
    )
    in_huddle = forms.BooleanField(label="Show it in the unit's huddle for a week", required=False)

    def read_row(self) -> dict[str, Any]:
        thanks = Thanks.objects.filter(event=self.row.pk).first() or Thanks()
        return {**super().read_row(), "words": thanks.words, "in_huddle": thanks.in_huddle}

    def do(self, chosen: dict[str, Any]) -> str:
        pass_on_thanks(user=self.user, event=self.event, **chosen)
        return "The thanks are passed on."


class CountAsAnEvent(Step):
    title = "It tells of something that went wrong"
    counts_as = forms.ChoiceField(
        label="What is it?",
        help_text="It will be counted, and a safety officer will see it.",
        choices=[(kind.value, kind.label) for kind in COUNTED_KINDS],
        widget=forms.RadioSelect,
    )

    def do(self, chosen: dict[str, Any]) -> str:
        kind = chosen["counts_as"]
        count_as_an_event(user=self.user, event=self.event, kind=kind, version=chosen["version"])
        return "It now counts as an event."


class RecordAnswer(Step):
    title = "Record the answer to the patient or family"
    for_officers = True
    answered_on = forms.DateField(
        label="Answered on",
        help_text="Leave it empty while the answer is still owed.",
        widget=DateInput,
        required=False,
    )
    answer = TextField(
        label="What they were told, or how you tried to reach them",
        help_text="Only safety officers read this. Nothing is sent from here.",
        required=False,
    )

    def read_row(self) -> dict[str, Any]:
        contact = Contact.objects.filter(report__event=self.row.pk).first() or Contact()
        return {**super().read_row(), "answered_on": contact.answered_on, "answer": contact.answer}

    def do(self, chosen: dict[str, Any]) -> str:
        contact = record_answer(officer=self.user, event=self.event, **chosen)
        return "The answer is recorded." if contact.answered_on else "Saved. The answer is still owed."


class PassToTheWard(Step):
    title = "Pass it on to the ward"
    verb = "Pass it on"
    for_officers = True
    has_read = forms.BooleanField(
        label="The unit's managers, its huddle and any specialists may read what was written",
        help_text=(
            "They will also read its internal notes. They never see the contact details, nor your messages. "
            "Remove any details from the words and the notes first."
        ),
        error_messages={"required": "Tick the box to pass it on."},
    )

    def do(self, chosen: dict[str, Any]) -> str:
        pass_to_the_ward(officer=self.user, event=self.event, version=chosen["version"])
        return "It is passed on." if self.event.unit else "It will reach a ward once you give it a unit."
