"""The forms that edit a correspondence and load a file of them."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.models import model_to_dict
from django.http import QueryDict

from ontology.crosswalks import MAX_FIELD_LENGTH, SYSTEMS, Correspondence, MatchType
from pse_reporting.taxonomy.models import Crosswalk
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import OverwritingForm
from pse_reporting.web.shared.table_files import TableFileForm

# What stands between our term and the outside class, so that the three read as a sentence.
MATCH_PHRASES = {
    MatchType.EXACT: "means the same as",
    MatchType.CLOSE: "is close to",
    MatchType.BROAD: "is a kind of",
    MatchType.NARROW: "includes",
    MatchType.RELATED: "is related to",
}


class SssomForm(TableFileForm):
    file = forms.FileField(label="An SSSOM file", error_messages={"required": "Choose a file."})


class CrosswalkForm(OverwritingForm):
    """Joins each of several terms to one outside class. It starts from a stored row, if there is one."""

    terms = TermsField(label="Our terms")
    match = forms.ChoiceField(
        label="Each of them",
        choices=[(match.value, f"{phrase} ({match})") for match, phrase in MATCH_PHRASES.items()],
    )
    system = forms.ChoiceField(label="In the scheme", choices=list(SYSTEMS.items()))
    target = forms.RegexField(
        r"^\S+$",
        label="Its code",
        max_length=MAX_FIELD_LENGTH,
        error_messages={"invalid": "A code has no spaces."},
    )
    target_label = forms.CharField(label="Its label", max_length=MAX_FIELD_LENGTH)

    def __init__(self, row_id: int, data: QueryDict | None) -> None:
        super().__init__(data, stored=lambda: _stored_answers(row_id))
        system = self.initial.get("system")
        if system and system not in SYSTEMS:  # a file can bring a scheme that the list does not have
            self.fields["system"] = forms.ChoiceField(choices=[(system, system)])

    def clean_terms(self) -> Any:
        if not self.cleaned_data["terms"]:
            raise ValidationError("Choose a term.")
        return self.cleaned_data["terms"]

    def correspondences(self, source: str) -> list[Correspondence]:
        answers = self.cleaned_data
        return [
            Correspondence(
                axis=term.axis.name,
                code=term.code,
                match=MatchType(answers["match"]),
                system=answers["system"],
                target=answers["target"],
                target_label=answers["target_label"],
                source=source,
            )
            for term in answers["terms"]
        ]


def _stored_answers(row_id: int) -> dict[str, Any]:
    row = Crosswalk.objects.filter(pk=row_id).first()
    if row is None:
        return {}
    return {**model_to_dict(row), "terms": [row.term]}
