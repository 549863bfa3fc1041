from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Affected, Harm, Identity, Kind, Report
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.queries import catalogue, questions_for
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField

_KINDS = {
    Kind.INCIDENT: "Incident: it reached someone",
    Kind.NEAR_MISS: "Near miss: it was caught in time",
    Kind.UNSAFE_CONDITION: "Unsafe condition: it could happen",
}


def _choice(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, required=False)


class ReportForm(Form):
    narrative = TextField(
        label="What happened?",
        help_text="This is the only question that you must answer. Leave out people's names.",
        rows=6,
        error_messages={"required": "Say what happened. A sentence is enough."},
    )
    terms = TermsField(label="What was it about?", hints=True)
    occurred_on = forms.DateField(label="Date", required=False, widget=DateInput)
    occurred_at = forms.TimeField(label="Time", required=False, widget=forms.TimeInput({"type": "time"}))
    approximate = forms.BooleanField(label="This is a rough guess", required=False)
    unit = forms.ModelChoiceField(Unit.objects.all(), label="Where?", required=False)
    affected = _choice("Who was affected?", Affected.choices)
    kind = _choice("How far did it get?", list(_KINDS.items()))
    harm = _choice("Was anyone harmed?", Harm.choices)
    patient_reference = forms.CharField(
        label="Patient reference",
        help_text="A hospital number, not a name.",
        max_length=NAME_LENGTH,
        required=False,
    )
    immediate_action = TextField(label="What was done at once?", rows=2, required=False)
    prevention = TextField(label="What would stop it happening again?", rows=2, required=False)
    identity = _choice("Who may know that you reported it?", Identity.choices)
    name = forms.CharField(
        label="Your name",
        help_text="Without signing in, it is marked unverified. It is dropped if you choose Anonymous.",
        max_length=NAME_LENGTH,
        required=False,
    )
    officers_only = forms.BooleanField(
        label="Keep this from the unit's manager, for example because it involves them", required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["terms"].widget.axes = catalogue().accepted.reporter_axes()
        offer_units(self.fields["unit"], Unit.objects.filter(is_open=True), "Not sure, or somewhere else")

    def filing(self) -> dict[str, Any]:
        """The arguments of `file_report`.

        A term whose whole name was typed but never tapped counts as chosen.
        """
        fields, terms, picker = dict(self.cleaned_data), catalogue().accepted, self.fields["terms"].widget
        typed = terms.lookup.named(picker.typed, [axis.name for axis in picker.axes])[:1]
        chosen = [*fields.pop("terms"), *(terms.term(each.axis, each.term.code) for each in typed)]
        answers = {question: picker.answer_to(question) for question in questions_for(chosen)}
        return {"terms": chosen, "name": fields.pop("name"), "answers": answers, "report": Report(**fields)}
