from django import forms

from ontology.graph import MAX_LABEL_LENGTH
from pse_reporting.taxonomy.models import Axis
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import Form


class ProposalForm(Form):
    label = forms.CharField(label="The term that you missed", max_length=MAX_LABEL_LENGTH)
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
