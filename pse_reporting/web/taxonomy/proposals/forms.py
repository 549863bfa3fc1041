"""The form on which staff propose a term."""

from django import forms

from pse_reporting.taxonomy.models import Axis, Proposal
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import ModelForm


class ProposalForm(ModelForm):
    axis = forms.ModelChoiceField(
        Axis.objects.filter(accepted=True), label="Where does it belong?", empty_label=None
    )
    reason = TextField(
        label="What is it for?",
        help_text="An administrator reads this, with your name. Leave out any event's details.",
        rows=2,
        max_length=1_000,
        required=False,
    )

    class Meta:
        model = Proposal
        fields = ["label", "axis", "reason"]
        labels = {"label": "The term that you missed"}
