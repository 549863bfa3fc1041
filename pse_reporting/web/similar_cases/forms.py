"""The forms that search for similar cases and narrow the comparison."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.models import Harm
from pse_reporting.events.queries import units_in_scope
from pse_reporting.limits import MATCHES_A_SEARCH, SEARCH_LENGTH
from pse_reporting.matching.feedback.queries import weighted_axes
from pse_reporting.matching.search.queries import Filters, Options
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from similarity.measures import DEFAULT_MEASURE, Measure

_MEASURE_LABELS = {
    Measure.VS_WEIGHTED: "Shared terms, rare ones counting more (usual)",
    Measure.VS: "Shared terms, all alike (vs)",
    Measure.NTO: "Overlap with the shorter list (nto)",
    Measure.IC_BEST_MATCH: "Each term's best match (ic-best-match)",
    Measure.IC: "All pairs of terms (ic)",
}


def _axis_choices() -> list[tuple[str, str]]:
    terms = catalogue()
    return [(name, terms.question_of(name)) for name in weighted_axes()]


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
        choices=list(_MEASURE_LABELS.items()), initial=DEFAULT_MEASURE, required=False
    )
    terms_only = forms.BooleanField(label="Confirmed terms only, at equal weights", required=False)
    top = forms.IntegerField(label="How many", min_value=1, max_value=MATCHES_A_SEARCH, required=False)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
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
