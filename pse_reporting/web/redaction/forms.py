"""The redaction page's two forms: one looks for a name, and the other removes it."""

from typing import Any

from django import forms
from django.http import QueryDict

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Attachment, Event
from pse_reporting.privacy.queries import removable_files, removable_review_files
from pse_reporting.reviews.models import ReviewFile
from pse_reporting.web.shared.fields import LinesField
from pse_reporting.web.shared.forms import Form


class LookForm(Form):
    phrases = LinesField(
        label="Names or numbers to look for",
        help_text="One a line, such as “Mark Hill”. Each part of a name is looked for too.",
        error_messages={"required": "Enter a name or a number to look for."},
    )


class RemoveForm(Form):
    attachments = forms.ModelMultipleChoiceField(
        Attachment.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "That file has been removed already."},
    )
    review_files = forms.ModelMultipleChoiceField(
        ReviewFile.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "That file has been removed already."},
    )
    reason = forms.CharField(
        label="Why?",
        help_text="It goes in the event's history, without the name.",
        max_length=500,
        error_messages={"required": "Say why."},
    )

    def __init__(self, officer: User, event: Event, data: QueryDict | None) -> None:
        super().__init__(data)
        self.files_offered = removable_files(officer, event)
        field: Any = self.fields["attachments"]
        field.queryset = self.files_offered
        self.review_files_offered = removable_review_files(officer, event)
        field = self.fields["review_files"]
        field.queryset = self.review_files_offered
