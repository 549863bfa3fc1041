from django import forms

from pse_reporting.taxonomy.models import Axis
from pse_reporting.web.shared.forms import Form

MODELS = {"noisy_or": "Noisy-OR (usual)", "logistic": "Logistic regression", "naive_bayes": "Naive Bayes"}


class AxesForm(Form):
    source = forms.ModelChoiceField(Axis.objects.all(), label="What goes", empty_label=None)
    target = forms.ModelChoiceField(Axis.objects.all(), label="With", empty_label=None)


class ViewForm(Form):
    model = forms.ChoiceField(label="Rank by", choices=list(MODELS.items()), required=False)
    hidden = forms.BooleanField(label="Also show weak, confounded and rejected links", required=False)
