from django import forms
from django.core.exceptions import ValidationError

from ontology.graph import MAX_LABEL_LENGTH
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.insights.missing_terms.actions import retag_group, retag_with_new_term
from pse_reporting.insights.models import Retagging
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField


class RetagForm(Form):
    terms = TermsField(label="A term that exists", most=1)
    label = forms.CharField(
        label="Or a new term",
        help_text="Curators read this, so name nobody. The events get it when the draft is published.",
        max_length=MAX_LABEL_LENGTH,
        required=False,
    )
    parents = TermsField(label="The new term goes under", most=1)
    events = forms.TypedMultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        coerce=int,
        error_messages={"required": "Tick at least one event."},
    )

    def clean(self) -> None:
        if bool(self.cleaned_data.get("terms")) == bool(self.cleaned_data.get("label")):
            raise ValidationError("Either choose a term or name a new one.")

    def retag(self, officer: User, events: list[Event]) -> Retagging:
        chosen = self.cleaned_data
        if chosen["terms"]:
            return retag_group(officer=officer, events=events, term=chosen["terms"][0])
        parent = next(iter(chosen["parents"]), None)
        return retag_with_new_term(officer=officer, events=events, label=chosen["label"], parent=parent)
