from django import forms

from pse_reporting.accounts.models import User, today
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.queries import Period, months_on
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.forms import Form


class PeriodForm(Form):
    since = forms.DateField(label="From", widget=DateInput, required=False)
    until = forms.DateField(label="To", widget=DateInput, required=False)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and since > min(until or today(), today()):
            self.add_error("since", "The first day must not be after the last, or in the future.")

    def period(self, user: User) -> Period:
        """By default from the start of the month three months back."""
        until = min(self.cleaned_data["until"] or today(), today())
        usual = months_on(until, -3) if until.year > until.min.year else until
        return Period.of(visible_to(user), self.cleaned_data["since"] or usual, until)
