from typing import Any

from django import forms

from patterns.control import USUAL_RUN
from pse_reporting.taxonomy.models import Axis
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.forms import Form


class ChartForm(Form):
    rates = forms.BooleanField(label="Per 1,000 bed-days", required=False)
    chart = forms.ChoiceField(
        choices=[("", "The one that suits"), ("c", "c"), ("u", "u"), ("xmr", "XmR"), ("t", "t")],
        required=False,
    )
    limits_until = forms.DateField(label="Set the limits up to", widget=DateInput, required=False)
    run = forms.TypedChoiceField(
        label="Points in a run", choices=[(n, n) for n in (USUAL_RUN, 6, 8)], coerce=int, required=False
    )
    by = forms.ModelChoiceField(
        Axis.objects.all(), label="Break down by", empty_label="What went wrong", required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.is_unchecked = False
