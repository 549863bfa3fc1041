"""The forms that add one entry to the dictionary, or a file of them."""

from django import forms
from django.core.exceptions import ValidationError

from narrative.dictionary import MAX_ENTRY_LENGTH, Entry, Kind, read_entries
from ontology.tables import TableError, TableFile
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.table_files import TableFileForm

_HAS_A_LETTER_OR_DIGIT = r"[^\W_]"


class EntryForm(Form):
    written = forms.RegexField(
        _HAS_A_LETTER_OR_DIGIT,
        label="Staff write",
        help_text="In capitals, it counts only when typed in capitals, like NEWS.",
        max_length=MAX_ENTRY_LENGTH,
        strip=True,
    )
    means = forms.CharField(label="It means", max_length=MAX_ENTRY_LENGTH)
    kind = forms.ChoiceField(choices=[(kind, kind.title()) for kind in Kind])

    def entry(self) -> Entry:
        answers = self.cleaned_data
        return Entry(answers["written"], answers["means"].lower(), Kind(answers["kind"]))


class FormularyForm(TableFileForm):
    file = forms.FileField(
        label="A formulary as CSV or Excel",
        help_text="With a column for the drug's name, and its class and brands if you have them.",
    )

    def entries(self, file: TableFile) -> list[Entry]:
        try:
            return read_entries(file)
        except TableError as error:
            raise ValidationError({"file": error.lines}) from None
