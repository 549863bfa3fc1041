"""Short cuts to a report's day and unit: "Today", "Yesterday", and the unit that a poster's link names."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest

from pse_reporting.accounts.models import today
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.requests import as_id

_DAYS_AGO = {"today": 0, "yesterday": 1}


def day_field() -> forms.ChoiceField:
    """A form names it `day`, and gives its date a `DayOrDateInput`."""
    choices = [("today", "Today"), ("yesterday", "Yesterday"), ("earlier", "Earlier")]
    return forms.ChoiceField(label="When?", choices=choices, widget=forms.RadioSelect, required=False)


class DayOrDateInput(DateInput):
    """The days are counted when the form is sent, since a ward's computer may have had it open for days."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        day = data.get("day")
        if day in _DAYS_AGO:
            return today() - timedelta(days=_DAYS_AGO[day])
        return super().value_from_datadict(data, files, name)


def unit_in_address(request: HttpRequest) -> int | None:
    """A closed unit is not on offer, so its old poster opens the form with none chosen."""
    return as_id(request.GET.get("unit"))
