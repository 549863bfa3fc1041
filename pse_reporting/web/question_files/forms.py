"""The forms that load a file of questions and choose among the starter's sets."""

from typing import Any

from django import forms

from pse_reporting.taxonomy.queries import OfferedSet
from pse_reporting.web.shared.forms import Form


class QuestionFileForm(Form):
    file = forms.FileField(
        label="A FHIR R4 Questionnaire, or a Bundle of them, in JSON",
        help_text="A set that is here already gets a new version. Answers keep the wording that was asked.",
        error_messages={"required": "Choose a file."},
    )


class StarterSetsForm(Form):
    codes = forms.MultipleChoiceField(
        label="Sets to add", widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, offered: list[OfferedSet], *args: Any) -> None:
        """It starts with every set ticked."""
        super().__init__(*args, initial={"codes": [each.term.code for each in offered]})
        codes_field: Any = self.fields["codes"]
        codes_field.choices = [
            (each.term.code, f"{each.term.label}: {' '.join(each.questions)}") for each in offered
        ]
