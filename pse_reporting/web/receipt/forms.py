"""The forms for opening a receipt and for adding to its report."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from pse_reporting.accounts.actions import ThrottledError, spend_receipt_try
from pse_reporting.events.models import Report
from pse_reporting.events.queries import Receipt, find_receipt, reply_is_for_officers, who_reads_a_reply
from pse_reporting.web.receipt.open_receipts import mark_of
from pse_reporting.web.shared.attachments import AttachmentField
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.requests import address_of


def is_within_receipt_limit(request: HttpRequest, form: Form) -> bool:
    """Count a try from this address. If it is one too many, the form says so and is not checked."""
    try:
        spend_receipt_try(address_of(request))
    except ThrottledError as refusal:
        form.as_unchecked().add_error(None, str(refusal))
        return False
    return True


class CodeForm(Form):
    code = forms.CharField(
        label="Receipt code",
        help_text="Sixteen letters and numbers, like 7K3Q-9MXD-2B4F-HW6T.",
        error_messages={"required": "Enter the code from your receipt."},
    )

    def receipt(self, request: HttpRequest, about: str | None = None) -> Receipt | None:
        """The receipt with this code, which must have the mark `about` where one is given."""
        if not self.is_valid():
            return None
        if not is_within_receipt_limit(request, self):
            return None
        with self.showing_errors():
            found = find_receipt(self.cleaned_data["code"])
            if found is None:
                raise ValidationError({"code": "No report has this code. Check it against your receipt."})
            if about not in (None, mark_of(found.code)):
                raise ValidationError({"code": "This code opens another report, so nothing was sent."})
            return found
        return None


class AdditionForm(Form):
    text = TextField(label="Answer a question, or add to your report", required=False)
    file = AttachmentField()
    # What the box promised when it was drawn, which must hold even if a manager has asked something since.
    for_officers = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].required = False

    def say_who_reads(self, report: Report) -> None:
        self.fields["text"].help_text = who_reads_a_reply(report)
        self.fields["for_officers"].initial = reply_is_for_officers(report)

    def ask_for_the_file_again(self) -> None:
        """A form that is drawn again has lost its file, and must not look as if it still had it."""
        if self.files and not self.has_error("file"):
            self.add_error("file", "The file was not attached. Choose it again.")
