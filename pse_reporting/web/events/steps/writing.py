"""The steps that add a message, a note or a file to an event."""

from typing import Any

from django import forms

from pse_reporting.events.models import Report
from pse_reporting.reviews.triage.actions import add_note, attach_file, write_to_reporter
from pse_reporting.reviews.triage.queries import other_reports_of, who_reads_a_copy, who_reads_a_message
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.shared.attachments import AttachmentField
from pse_reporting.web.shared.fields import TextField


class WriteToReporter(Step):
    title = "Write to the reporter"
    verb = "Send"
    for_specialists_too = True
    text = TextField(label="Message")
    is_question = forms.BooleanField(label="This is a question that needs an answer", required=False)
    also = forms.ModelMultipleChoiceField(
        Report.objects.none(),
        label="Also send it to the reporters of these linked reports",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def prepare(self) -> None:
        others = other_reports_of(self.user, self.event)
        self.fields["text"].help_text = who_reads_a_message(self.user, self.event)
        field: Any = self.fields["also"]
        field.queryset = others
        field.label_from_instance = _linked_report_label
        field.help_text = who_reads_a_copy(self.user, self.event, others)
        if not others:
            field.widget = forms.MultipleHiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        write_to_reporter(
            author=self.user,
            event=self.event,
            text=chosen["text"],
            is_question=chosen["is_question"],
            also=list(chosen["also"]),
        )
        return "Sent."


class AddNote(Step):
    title = "Add an internal note"
    verb = "Add the note"
    for_specialists_too = True
    text = TextField(
        label="Note",
        help_text="Everyone who can open the event reads this. The reporter never sees it.",
    )

    def do(self, chosen: dict[str, Any]) -> str:
        add_note(author=self.user, event=self.event, text=chosen["text"])
        return "The note is added."


class Attach(Step):
    title = "Attach a photo or PDF"
    verb = "Attach"
    for_specialists_too = True
    file = AttachmentField()

    def do(self, chosen: dict[str, Any]) -> str:
        attach_file(reviewer=self.user, event=self.event, upload=chosen["file"])
        return "The file is attached."


def _linked_report_label(report: Report) -> str:
    return f"{report.event} ({report.identity})"
