"""Choosing the period of the board pack."""

from django import forms

from pse_reporting.accounts.models import User, today
from pse_reporting.insights.briefings.queries import board_period
from pse_reporting.insights.queries import Period
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.forms import Form


class PeriodForm(Form):
    since = forms.DateField(label="From", widget=DateInput, required=False)
    until = forms.DateField(label="To", widget=DateInput, required=False)

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until") or today()
        if since and since > min(until, today()):
            self.add_error("since", "The first day must not be after the last, or in the future.")

    def period(self, officer: User) -> Period:
        return board_period(officer, self.cleaned_data["since"], self.cleaned_data["until"])
