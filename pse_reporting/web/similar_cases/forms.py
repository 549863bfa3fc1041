"""The forms that search for similar cases and narrow the comparison."""

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.models import Harm
from pse_reporting.events.queries import units_in_scope
from pse_reporting.limits import MATCHES_A_SEARCH, SEARCH_LENGTH
from pse_reporting.matching.feedback.queries import axis_questions
from pse_reporting.matching.search.queries import MEASURE_WORDS, Filters, Options
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from similarity.measures import DEFAULT_MEASURE, Measure


def _measure_choices() -> list[tuple[str, str]]:
    label = '{} <small class="d-block">{} ({})</small>'
    return [
        (measure, format_html(label, name, effect, measure))
        for measure, (name, effect) in MEASURE_WORDS.items()
    ]


def _axis_choices() -> list[tuple[str, str]]:
    return list(axis_questions().items())


class OptionsForm(Form):
    """The options under "Narrow the comparison"."""

    axis = forms.MultipleChoiceField(
        label="Compare only on",
        choices=_axis_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    since = forms.DateField(label="From", widget=DateInput, required=False)
    until = forms.DateField(label="To", widget=DateInput, required=False)
    unit = forms.ModelChoiceField(Unit.objects.all(), required=False)
    harm = forms.ChoiceField(choices=[("", "Any"), *Harm.choices], required=False)
    measure = forms.ChoiceField(
        label="How tags are compared", choices=_measure_choices, widget=forms.RadioSelect, required=False
    )
    terms_only = forms.BooleanField(label="Use confirmed tags only, at equal weights", required=False)
    top = forms.IntegerField(
        label="How many cases to list", min_value=1, max_value=MATCHES_A_SEARCH, required=False
    )

    def __init__(self, user: User, query: QueryDict) -> None:
        with_a_measure = query.copy()
        with_a_measure.setdefault("measure", DEFAULT_MEASURE)
        super().__init__(with_a_measure)
        self.is_unchecked = False
        offer_units(self.fields["unit"], units_in_scope(user), "Any")

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "The last day must not be before the first.")

    def options(self) -> Options:
        chosen = self.cleaned_data
        filters = Filters(
            since=chosen["since"],
            until=chosen["until"],
            unit_id=chosen["unit"].pk if chosen["unit"] else None,
            harm=chosen["harm"],
        )
        return Options(
            top=chosen["top"] or Options.top,
            measure=Measure(chosen["measure"] or DEFAULT_MEASURE),
            axes=chosen["axis"],
            filters=filters,
            terms_only=chosen["terms_only"],
        )

    def is_narrowed(self) -> bool:
        return not self.is_valid() or self.options() != Options(axes=[])


class TermSearchForm(OptionsForm):
    """A search by words, by terms or by both."""

    q = TextField(
        label="What are you looking for?",
        help_text=(
            "Describe an event, or ask: “How many falls last month?”, “Are pressure ulcers increasing?”, "
            "“What have we tried for wrong-patient errors?”"
        ),
        rows=2,
        max_length=SEARCH_LENGTH,
        required=False,
    )
    terms = TermsField(label="Or with terms")
