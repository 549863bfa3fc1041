"""The report form's questions."""

from typing import Any

from django import forms
from django.http import QueryDict

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Affected, Harm, Identity, Kind, Report
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.people.forms import AnotherPersonForm
from pse_reporting.web.report.photos import PhotosForm
from pse_reporting.web.report.when_and_where import DayOrDateInput, day_field
from pse_reporting.web.shared.fields import TextField, offer_units
from pse_reporting.web.shared.forms import ModelForm
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.reporters_questions import answers_to_file, fields_always_asked
from pse_reporting.web.shared.scale_fields import HarmRadios

_KINDS = {
    Kind.INCIDENT: "Incident: it reached someone",
    Kind.NEAR_MISS: "Near miss: it was caught in time",
    Kind.UNSAFE_CONDITION: "Unsafe condition: it could happen",
    Kind.GOOD_CARE: "Good care: something went well",
}
_WHO_LEARNS_THE_NAME = {
    Identity.NAMED: "Safety officers and the unit's manager see your name.",
    Identity.CONFIDENTIAL: "Only safety officers see your name.",
    Identity.ANONYMOUS: (
        "Who you are is not recorded, even if you are signed in. Your words could still suggest it."
    ),
}


def _choice(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, required=False)


class ReportForm(AnotherPersonForm, PhotosForm, ModelForm):
    narrative = TextField(
        label="What happened?",
        help_text="This is the only question that you must answer. Leave out people's names.",
        rows=6,
        error_messages={"required": "Say what happened. A sentence is enough."},
    )
    terms = TermsField(label="What was it about?", hints=True)
    day = day_field()
    affected = _choice("Who was affected?", Affected.choices)
    kind = _choice("How far did it get?", list(_KINDS.items()))
    harm = forms.ChoiceField(
        label="Was anyone harmed?", choices=Harm.choices, widget=HarmRadios, required=False
    )
    immediate_action = TextField(label="What was done at once?", rows=2, required=False)
    prevention = TextField(label="What would stop it happening again?", rows=2, required=False)
    identity = _choice("Who may know that you reported it?", Identity.choices)
    name = forms.CharField(
        label="Your name",
        help_text="Without signing in, it is marked unverified.",
        max_length=NAME_LENGTH,
        required=False,
    )

    class Meta:
        model = Report
        fields = [
            "narrative",
            "terms",
            "day",
            "occurred_on",
            "occurred_at",
            "approximate",
            "unit",
            "affected",
            "kind",
            "harm",
            "patient_reference",
            "immediate_action",
            "prevention",
            "identity",
            "name",
            "officers_only",
        ]
        labels = {
            "occurred_on": "Date",
            "occurred_at": "Time",
            "approximate": "This is a rough guess",
            "unit": "Where?",
            "officers_only": "Keep this from the unit's manager, for example because it involves them",
        }
        help_texts = {"patient_reference": "A hospital number, not a name."}
        widgets = {"occurred_on": DayOrDateInput, "occurred_at": forms.TimeInput({"type": "time"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["terms"].widget.axes = catalogue().accepted.axes_on_the_form()
        offer_units(self.fields["unit"], Unit.objects.filter(is_open=True), "Not sure, or somewhere else")
        if self.is_short:
            self.fields["narrative"].label = "What went well?"
            self.fields["narrative"].help_text = "You may name colleagues. Leave out patients' names."

    @property
    def is_short(self) -> bool:
        """Whether it is the form for good care, which asks only what, where and when."""
        return (self.data if self.is_bound else self.initial).get("form") == Kind.GOOD_CARE

    def own_questions(self) -> list[forms.BoundField]:
        """Those of the hospital's that every reporter is asked. The term picker draws a term's."""
        return fields_always_asked(self.data)

    def tells_what_to_do(self) -> bool:
        """These two answers are folded away until one is given."""
        return bool(self["immediate_action"].value() or self["prevention"].value())

    def identity_choices(self) -> list[tuple[Any, str]]:
        """Each radio button, with what choosing it means."""
        return [(button, _WHO_LEARNS_THE_NAME[button.data["value"]]) for button in self["identity"]]

    def choose_identity(self, identity: str) -> None:
        answers = QueryDict(mutable=True)
        answers.update(self.data)
        answers["identity"] = identity
        self.data = answers

    def filing(self) -> dict[str, Any]:
        """The arguments of `file_report` that come from the answers."""
        terms = [*self.cleaned_data["terms"], *self._term_typed_whole()]
        return {
            "report": self.instance,
            "terms": terms,
            "name": self.cleaned_data["name"],
            "other_people": self.other_people(),
            "answers": answers_to_file(terms, self.data),
            "uploads": self.usable_photos(),
        }

    def _term_typed_whole(self) -> list[Term]:
        """A term whose whole name was typed, but never tapped, counts as chosen."""
        picker = self.fields["terms"].widget
        accepted = catalogue().accepted
        matches = accepted.lookup.named(picker.typed, [axis.name for axis in picker.axes])
        return [accepted.term(match.axis, match.term.code) for match in matches[:1]]
