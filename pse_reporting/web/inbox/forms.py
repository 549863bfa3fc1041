"""The form for one step on all the ticked events of the inbox."""

from django import forms

from pse_reporting.web.shared.fields import reviewers
from pse_reporting.web.shared.forms import Form


class BulkForm(Form):
    assignee = forms.ModelChoiceField(reviewers(), label="Assign to", empty_label="Nobody", required=False)
    reason = forms.CharField(label="Reason for setting aside", max_length=500, required=False)
