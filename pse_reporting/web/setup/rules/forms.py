"""The forms for the alerts' settings and for a deadline rule."""

from calendar import day_name
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy

from pse_reporting.accounts.models import Installation
from pse_reporting.events.models import Harm
from pse_reporting.events.scales.queries import urgent_harm_in_a_sentence
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.web.shared.choosing_people import PersonField
from pse_reporting.web.shared.fields import LinesField
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import RowForm

_LONGEST_LIST = 10_000
_HARM_CHOICES = [(harm.value, harm.label) for harm in Harm if harm not in (Harm.NONE, Harm.UNKNOWN)]


class TriageSettingsForm(RowForm):
    deputy = PersonField(
        help_text=format_lazy(
            "Told when no officer acknowledges {}.", lazy(urgent_harm_in_a_sentence, str)()
        ),
        empty_label="The administrators",
        required=False,
    )
    alert_minutes = forms.IntegerField(
        label="Minutes before the deputy is told", min_value=1, max_value=10_000
    )
    attention_words = LinesField(
        label="Words that flag a report",
        help_text="One a line. “fractur” also finds “fractured”.",
        max_length=_LONGEST_LIST,
        required=False,
    )
    weekend = forms.TypedMultipleChoiceField(
        label="Days that are not working days",
        choices=list(enumerate(day_name)),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    holidays = LinesField(help_text="One a line, as YYYY-MM-DD.", max_length=_LONGEST_LIST, required=False)

    class Meta:
        model = Installation
        fields = ["deputy", "alert_minutes", "attention_words", "weekend", "holidays"]

    def clean_weekend(self) -> Any:
        weekend = self.cleaned_data["weekend"]
        if len(set(weekend)) == len(day_name):
            raise forms.ValidationError("Leave at least one working day.")
        return weekend

    def clean_holidays(self) -> list[str]:
        field = forms.DateField(
            input_formats=["%Y-%m-%d"], error_messages={"invalid": "Write each as YYYY-MM-DD."}
        )
        return sorted(str(field.clean(line)) for line in self.cleaned_data["holidays"])


class RuleForm(RowForm):
    kind = forms.ChoiceField(choices=DeadlineRule.Kind.choices, widget=forms.RadioSelect)
    least_harm = forms.ChoiceField(
        label="From which harm?", choices=[("", "Every event"), *_HARM_CHOICES], required=False
    )
    terms = TermsField(label="Only for events about")
    days = forms.IntegerField(
        help_text="From the day that the rule first applies.", min_value=0, max_value=1_000
    )

    class Meta:
        model = DeadlineRule
        fields = ["name", "kind", "least_harm", "terms", "days", "working_days", "active"]
        labels = {"working_days": "Count working days only", "active": "In use"}
