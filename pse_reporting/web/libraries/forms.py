"""The forms that add, load and describe a library, and that search its cases."""

from typing import Any

from django import forms

from pse_reporting.limits import CREDIT_LENGTH, HEADING_LENGTH, NAME_LENGTH
from pse_reporting.matching.models import Library
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.stale_forms import RowForm
from pse_reporting.web.shared.table_files import TableFileForm


def _name_field() -> forms.CharField:
    return forms.CharField(
        label="Name",
        help_text="It is shown on each of its cases, so keep it short.",
        max_length=NAME_LENGTH,
        error_messages={"required": "Give the library a name."},
    )


def _source_field(help_text: str = "") -> forms.CharField:
    return forms.CharField(label="Source", help_text=help_text, max_length=CREDIT_LENGTH, required=False)


def _terms_of_use_field(help_text: str = "") -> TextField:
    return TextField(
        label="Terms of use", help_text=help_text, rows=2, max_length=CREDIT_LENGTH, required=False
    )


class LoadForm(TableFileForm):
    file = forms.FileField(
        label="File",
        help_text="A file of shared lessons, or a spreadsheet with a column that says what happened.",
        error_messages={"required": "Choose a file."},
    )
    narrative_heading = forms.CharField(
        label="The heading of that column",
        help_text="Leave this empty unless you are asked for it.",
        max_length=HEADING_LENGTH,
        required=False,
    )


class NewLibraryForm(LoadForm):
    name = _name_field()
    source = _source_field("Who collected the cases. A file of shared lessons says this itself.")
    terms_of_use = _terms_of_use_field(
        "What the source allows and asks for. Lessons that you adopt repeat it."
    )

    field_order = ["name", "source", "terms_of_use", "file"]

    def library(self) -> Library:
        """It is not yet saved."""
        typed: dict[str, Any] = self.cleaned_data
        return Library(name=typed["name"], source=typed["source"], terms_of_use=typed["terms_of_use"])


class DescriptionForm(RowForm):
    name = _name_field()
    source = _source_field()
    terms_of_use = _terms_of_use_field()

    class Meta:
        model = Library
        fields = ["name", "source", "terms_of_use"]
