"""Choosing how the Trends page charts its events."""

from typing import Any

from django import forms

from patterns.control import USUAL_RUN, ChartKind
from pse_reporting.insights.trends.queries import Charting
from pse_reporting.taxonomy.models import Axis
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.forms import Form

_CHART_CHOICES = [
    ("", "The one that suits"),
    (ChartKind.C.value, "Counts (c chart)"),
    (ChartKind.U.value, "Rates (u chart)"),
    (ChartKind.XMR.value, "Counts that vary widely (XmR chart)"),
    (ChartKind.T.value, "Days between rare events (t chart)"),
]
_RUN_CHOICES = [(length, length) for length in (USUAL_RUN, USUAL_RUN - 1, USUAL_RUN + 1)]


class ChartForm(Form):
    rates = forms.BooleanField(label="Per 1,000 bed-days", required=False)
    chart = forms.ChoiceField(label="Kind of chart", choices=_CHART_CHOICES, required=False)
    limits_until = forms.DateField(
        label="Set the limits up to",
        help_text="Later months are judged by the ones before this day.",
        widget=DateInput,
        required=False,
    )
    run = forms.TypedChoiceField(
        label="Points in a run",
        help_text="So many on one side of the average count as a change.",
        choices=_RUN_CHOICES,
        coerce=int,
        required=False,
    )
    by = forms.ModelChoiceField(
        Axis.objects.all(), label="Break down by", empty_label="The usual question", required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # The charts stay on the page while a term is being picked in the filter.
        self.is_unchecked = False

    def charting(self) -> Charting:
        chart = self.cleaned_data["chart"]
        return Charting(
            kind=ChartKind(chart) if chart else None,
            limits_until=self.cleaned_data["limits_until"],
            run=self.cleaned_data["run"] or USUAL_RUN,
        )
