"""The form for the retention rules."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy

from pse_reporting.events.queries import everything_is_held
from pse_reporting.events.scales.queries import serious_harm_in_a_sentence
from pse_reporting.privacy.models import Retention
from pse_reporting.web.shared.stale_forms import RowForm


def _years(label: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text="Empty keeps them for ever.", min_value=1, max_value=100, required=False
    )


class RetentionForm(RowForm):
    serious_years = _years(
        format_lazy("Years to keep events with {}", lazy(serious_harm_in_a_sentence, str)())
    )
    years = _years("Years to keep the others")
    hold_everything = forms.BooleanField(
        label="Legal hold on everything",
        help_text="From then on, no event is deleted, no name is removed and no import is undone.",
        required=False,
    )

    class Meta:
        model = Retention
        fields = ["serious_years", "years"]

    def read_row(self) -> dict[str, Any]:
        return {**super().read_row(), "hold_everything": everything_is_held()}
