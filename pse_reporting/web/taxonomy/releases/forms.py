"""The forms that publish the draft, load a file into it and take new starter terms."""

from typing import Any

from django import forms

from ontology.graph import MAX_CODE_LENGTH
from pse_reporting.taxonomy.queries import OfferedTerm
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.table_files import TableFileForm


class PublishForm(Form):
    note = forms.CharField(label="What is this release for?", max_length=500, required=False)


class StarterTermsForm(Form):
    codes = forms.MultipleChoiceField(
        label="Terms to add", widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, offered: list[OfferedTerm], *args: Any) -> None:
        """It starts with every term ticked."""
        terms = [each.term for each in offered]
        super().__init__(*args, initial={"codes": [term.code for term in terms]})
        codes_field: Any = self.fields["codes"]
        codes_field.choices = [(term.code, f"{term.label}: {term.definition}") for term in terms]


class TaxonomyFileForm(TableFileForm):
    file = forms.FileField(
        label="A CSV, Excel, OBO, OWL, OBO Graphs JSON or SKOS file",
        error_messages={"required": "Choose a file."},
    )
    axis = forms.CharField(
        help_text="A new axis, or one to update. Empty takes the name from the file.",
        max_length=MAX_CODE_LENGTH,
        required=False,
    )
