"""The forms and fields for an event's tags, its mentions and its grade."""

from typing import Any

from django import forms

from narrative.entities import EntityKind
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.requests import as_id

REASON_LENGTH = 2_000


class TagsForm(Form):
    """It remembers the tags that it showed, so that only what the person changed is saved."""

    terms = TermsField(label="Tags")
    before = forms.CharField(widget=forms.HiddenInput, required=False)

    @staticmethod
    def showing(term_ids: list[int]) -> dict[str, Any]:
        """The initial values for these tags."""
        return {"terms": term_ids, "before": " ".join(map(str, term_ids))}

    def added_terms(self) -> list[Term]:
        shown = self._shown_terms()
        return [term for term in self.cleaned_data["terms"] if term not in shown]

    def removed_terms(self) -> list[Term]:
        return [term for term in self._shown_terms() if term not in self.cleaned_data["terms"]]

    def _shown_terms(self) -> list[Term]:
        known = catalogue().terms
        shown_ids = [as_id(typed) for typed in self.cleaned_data["before"].split()]
        return [known[term_id] for term_id in shown_ids if term_id in known]


class MentionForm(Form):
    words = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.ChoiceField(choices=[(kind.value, kind.value) for kind in EntityKind])


def regrading_reason_field() -> forms.CharField:
    return forms.CharField(
        label="If you change the harm, why?",
        help_text="The reporter sees this, and so does everyone who can open the event.",
        max_length=REASON_LENGTH,
        required=False,
    )
