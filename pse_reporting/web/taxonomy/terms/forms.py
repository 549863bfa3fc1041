"""The forms that edit the draft. They give the actions plain values, since no row is edited in place."""

from typing import Any

from django import forms

import ontology
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, AxisKind
from pse_reporting.limits import NAME_LENGTH, TEXT_LENGTH
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.web.shared.fields import LinesField, TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import OverwritingForm

AXIS_KIND_LABELS = {
    AxisKind.SUBJECT: "Reporters say what went wrong",
    AxisKind.CIRCUMSTANCE: "Reporters say what else played a part",
    AxisKind.REVIEW: "Officers add it in review",
    AxisKind.REMEDY: "Officers record the kind of fix",
    AxisKind.UNIT: "It comes from the unit",
}


class AxisForm(OverwritingForm):
    name = forms.CharField(max_length=MAX_CODE_LENGTH)
    question = forms.CharField(help_text="How the form asks for it.", max_length=NAME_LENGTH, required=False)
    kind = forms.ChoiceField(
        label="How is it used?", choices=list(AXIS_KIND_LABELS.items()), widget=forms.RadioSelect
    )


class TermForm(OverwritingForm):
    label = forms.CharField(
        max_length=MAX_LABEL_LENGTH, error_messages={"required": "Give the term a label."}
    )
    code = forms.CharField(
        help_text="It can never change. Leave it empty to have one made.",
        max_length=MAX_CODE_LENGTH,
        required=False,
    )
    definition = TextField(rows=2, max_length=TEXT_LENGTH, required=False)
    synonyms = LinesField(
        help_text="What staff might type, one a line.", max_length=TEXT_LENGTH, required=False
    )
    hint = TextField(
        help_text="What a report should include.", rows=2, max_length=TEXT_LENGTH, required=False
    )
    solutions = LinesField(
        label="Common solutions",
        help_text="One a line, strongest first.",
        max_length=TEXT_LENGTH,
        required=False,
    )
    parents = TermsField(
        label="Comes under",
        drafted=True,
        help_text="With none, it is at the top. A move changes what old events count under, with a notice.",
    )

    def __init__(self, axis: Axis, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["parents"].widget.axes = [axis]

    def label_so_far(self) -> str:
        """What is in the label's box, whether or not the form has been checked."""
        label: str = self["label"].value() or ""
        return label.strip()[:MAX_LABEL_LENGTH]

    def parent_ids_so_far(self) -> list[int]:
        """The picker holds terms until the form is first sent, and ids afterwards."""
        return [parent.pk if isinstance(parent, Term) else parent for parent in self["parents"].value()]

    def term(self) -> ontology.Term:
        parents = [parent.code for parent in self.cleaned_data["parents"]]
        return ontology.Term.of({**self.cleaned_data, "parents": parents})


class RetireForm(OverwritingForm):
    replaced_by = TermsField(
        label="Merge it into",
        drafted=True,
        help_text="Optional. Its events then count there, and its names and the terms under it move there.",
        most=1,
    )

    def __init__(self, axis: Axis, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["replaced_by"].widget.axes = [axis]

    def replacement(self) -> Term | None:
        chosen: list[Term] = self.cleaned_data["replaced_by"]
        return chosen[0] if chosen else None


class SplitForm(Form):
    labels = LinesField(
        label="The terms to offer in its place",
        help_text="One a line. They come under it, so its old events and its count carry on.",
        max_length=5_000,
    )
