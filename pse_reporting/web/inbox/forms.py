from typing import Any
from uuid import uuid4

from django import forms

from pse_reporting.events.models import Harm
from pse_reporting.reviews.triage.actions import FirstLook, Then
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.events.step_forms import REASON_HELP
from pse_reporting.web.report.forms import ReportForm
from pse_reporting.web.shared.fields import TextField, reviewers
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField, as_id
from pse_reporting.web.shared.stale_forms import VersionedForm


class BulkForm(Form):
    assignee = forms.ModelChoiceField(reviewers(), label="Assign to", empty_label="Nobody", required=False)
    reason = forms.CharField(label="Reason for setting aside", max_length=500, required=False)


class TriageForm(VersionedForm):
    terms = TermsField(label="Tags")
    harm = forms.ChoiceField(choices=Harm.choices, widget=forms.RadioSelect, required=False)
    reason = forms.CharField(
        label="If you change the harm, why?",
        help_text=REASON_HELP,
        max_length=2_000,
        required=False,
    )
    message = TextField(label="To the reporter", rows=2, required=False)
    before = forms.CharField(widget=forms.HiddenInput, required=False)

    def first_look(self) -> FirstLook:
        chosen = self.cleaned_data
        known = catalogue().terms
        shown = {known[pk] for pk in map(as_id, chosen["before"].split()) if pk in known}
        pressed = self.data.get("then", "")
        return FirstLook(
            then=Then(pressed) if pressed in set(Then) else None,
            harm=chosen["harm"],
            reason=chosen["reason"],
            message=chosen["message"],
            add_terms=[term for term in chosen["terms"] if term not in shown],
            remove_terms=shown - set(chosen["terms"]),
        )


class PhonedInForm(ReportForm):
    key = forms.CharField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["identity"].label = "Who may know the caller's name?"
        self.fields["name"].label, self.fields["name"].help_text = "The caller's name", ""
