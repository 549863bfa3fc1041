"""Forms that take a file of rows, and pass on what its reader has to remark."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from ontology.tables import ENCODINGS, TableFile
from pse_reporting.web.shared.forms import Form


class EncodingField(forms.ChoiceField):
    def __init__(self) -> None:
        choices = [(encoding, f"{use} ({encoding})") for encoding, use in ENCODINGS.items()]
        super().__init__(
            label="The file's encoding",
            help_text="Change this only if letters come out wrong.",
            choices=[("", "Unicode, or else Western European"), *choices],
            required=False,
        )


class TableFileForm(Form):
    """Give it a field named `file`. It adds the choice of encoding."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["encoding"] = EncodingField()

    @contextmanager
    def reading(self, request: HttpRequest) -> Iterator[TableFile]:
        """The uploaded file. Its remarks go on the next page, whether it is loaded or refused."""
        file = TableFile(self.cleaned_data["file"].read(), self.cleaned_data["encoding"])
        try:
            yield file
        finally:
            for remark in file.remarks():
                messages.warning(request, remark)
