"""Choosing the axes of a factor map, and how its edges are listed."""

from django import forms

from pse_reporting.insights.factors.queries import StrengthModel
from pse_reporting.taxonomy.models import Axis
from pse_reporting.web.shared.forms import Form

_MODEL_CHOICES = [
    (StrengthModel.NOISY_OR.value, "What it adds beyond the other tags (noisy-OR, the usual)"),
    (StrengthModel.LOGISTIC.value, "Its weight beside the other tags (logistic regression)"),
    (StrengthModel.NAIVE_BAYES.value, "Its weight taken alone (naive Bayes)"),
]


class AxesForm(Form):
    """It edits no row: a pair of axes that has a map already leads to that map."""

    source = forms.ModelChoiceField(Axis.objects.all(), label="Set the answers to", empty_label=None)
    target = forms.ModelChoiceField(Axis.objects.all(), label="Against the answers to", empty_label=None)


class EdgeOptionsForm(Form):
    """While it has an error, edges are listed in the usual way."""

    model = forms.ChoiceField(label="Rank by", choices=_MODEL_CHOICES, required=False)
    hidden = forms.BooleanField(
        label="Also show links that are weak, obvious, rejected or explained by something else",
        required=False,
    )

    def ranked_by(self) -> StrengthModel:
        if self.is_valid() and self.cleaned_data["model"]:
            return StrengthModel(self.cleaned_data["model"])
        return StrengthModel.NOISY_OR

    def with_hidden(self) -> bool:
        return self.is_valid() and self.cleaned_data["hidden"]
