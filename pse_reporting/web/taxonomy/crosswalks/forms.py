from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ontology.crosswalks import MAX_FIELD_LENGTH, SYSTEMS, Correspondence, MatchType
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import OverwritingForm

MATCHES = {
    MatchType.EXACT: "means the same as",
    MatchType.CLOSE: "is close to",
    MatchType.BROAD: "is a kind of",
    MatchType.NARROW: "includes",
    MatchType.RELATED: "is related to",
}


class SssomForm(Form):
    file = forms.FileField(label="An SSSOM file", error_messages={"required": "Choose a file."})


class CrosswalkForm(OverwritingForm):
    terms = TermsField(label="Our terms")
    match = forms.ChoiceField(
        label="Each of them", choices=[(match.value, f"{said} ({match})") for match, said in MATCHES.items()]
    )
    system = forms.ChoiceField(label="In the scheme", choices=list(SYSTEMS.items()))
    target = forms.RegexField(
        r"^\S+$",
        label="Its code",
        max_length=MAX_FIELD_LENGTH,
        error_messages={"invalid": "A code has no spaces."},
    )
    target_label = forms.CharField(label="Its label", max_length=MAX_FIELD_LENGTH)

    def clean_terms(self) -> Any:
        if not self.cleaned_data["terms"]:
            raise ValidationError("Choose a term.")
        return self.cleaned_data["terms"]

    def correspondences(self, source: str) -> list[Correspondence]:
        chosen = self.cleaned_data
        outside = (MatchType(chosen["match"]), chosen["system"], chosen["target"], chosen["target_label"])
        return [Correspondence(term.axis.name, term.code, *outside, source) for term in chosen["terms"]]
