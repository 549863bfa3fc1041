"""The form on which staff propose a term."""

from typing import Any, cast

from django import forms

from pse_reporting.taxonomy.models import Axis, Proposal
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import ModelForm


class ProposalForm(ModelForm):
    axis = forms.ModelChoiceField(Axis.objects.none(), label="Where does it belong?", empty_label=None)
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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        accepted = catalogue().accepted
        in_use = [axis.pk for axis in accepted.axes.values() if accepted.offers_terms_on(axis)]
        field = cast("forms.ModelChoiceField[Axis]", self.fields["axis"])
        field.queryset = Axis.objects.filter(pk__in=in_use)
