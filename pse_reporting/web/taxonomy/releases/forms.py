"""The forms that publish the draft and load a file into it."""

from django import forms

from ontology.graph import MAX_CODE_LENGTH
from pse_reporting.web.shared.forms import Form


class PublishForm(Form):
    note = forms.CharField(label="What is this release for?", max_length=500, required=False)


class TaxonomyFileForm(Form):
    file = forms.FileField(
        label="A CSV, OBO, OWL, OBO Graphs JSON or SKOS file", error_messages={"required": "Choose a file."}
    )
    axis = forms.CharField(
        help_text="A new axis, or one to update. Empty takes the name from the file.",
        max_length=MAX_CODE_LENGTH,
        required=False,
    )
