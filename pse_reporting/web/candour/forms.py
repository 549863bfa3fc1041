"""The forms that record a stage of candour, write its letter and edit the hospital's template."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import User
from pse_reporting.limits import NAME_LENGTH, TEXT_LENGTH
from pse_reporting.reviews.duties.queries import BLANKS, letter_for
from pse_reporting.reviews.models import CandourPolicy, CandourStage
from pse_reporting.web.shared.fields import DateInput, TextField
from pse_reporting.web.shared.stale_forms import RowForm, VersionedForm

Outcome = CandourStage.Outcome

_STILL_OWED = "owed"
_OUTCOMES = [
    (Outcome.DONE.value, "It was done"),
    (_STILL_OWED, "It is still owed: record an attempt, or undo a mistake"),
    (Outcome.DECLINED.value, "It will not be done, since they declined"),
    (Outcome.UNREACHABLE.value, "It will not be done, since nobody can be reached"),
]
_ONLY_FOR_OFFICERS = (Outcome.NOT_NEEDED.value, "It is not needed")
_FOR_THE_DAYS = "Working days after the conversation, or after the day that it was due if that is earlier."


class StageForm(VersionedForm):
    outcome = forms.ChoiceField(label="How does it stand?", choices=_OUTCOMES, widget=forms.RadioSelect)
    done_on = forms.DateField(label="When?", widget=DateInput, required=False)
    by_whom = forms.CharField(label="Who did it, or tried?", max_length=NAME_LENGTH, required=False)
    to_whom = forms.CharField(
        label="To whom?",
        help_text="The patient, or whoever acts for them.",
        max_length=NAME_LENGTH,
        required=False,
    )
    note = TextField(
        label="What was said or tried, or why not",
        help_text="It is added to any earlier note.",
        max_length=TEXT_LENGTH,
        required=False,
    )
    also_later_stages = forms.BooleanField(
        label="The later stages will not be done either, for the same reason", required=False
    )

    def __init__(self, stage: CandourStage, *args: Any, as_officer: bool) -> None:
        self.stage = stage
        super().__init__(*args, stored=self._as_recorded)
        if as_officer or stage.outcome == Outcome.NOT_NEEDED:
            outcome: Any = self.fields["outcome"]
            outcome.choices = [*_OUTCOMES, _ONLY_FOR_OFFICERS]
        if stage.kind == CandourStage.Kind.FINDINGS:
            del self.fields["also_later_stages"]

    def clean_outcome(self) -> str:
        outcome: str = self.cleaned_data["outcome"]
        return "" if outcome == _STILL_OWED else outcome

    def _as_recorded(self) -> dict[str, Any]:
        stage = self.stage
        return {
            "outcome": stage.outcome,
            "done_on": stage.done_on,
            "by_whom": stage.by_whom,
            "to_whom": stage.to_whom,
            "version": stage.version,
        }


class LetterForm(VersionedForm):
    letter = TextField(
        label="The letter",
        help_text="Replace whatever is in square brackets.",
        rows=22,
        max_length=TEXT_LENGTH,
    )

    def __init__(self, writer: User, stage: CandourStage, *args: Any) -> None:
        super().__init__(
            *args, stored=lambda: {"letter": letter_for(writer, stage), "version": stage.version}
        )


class PolicyForm(RowForm):
    letter = TextField(
        label="The letter's template",
        help_text="These are filled in: "
        + "; ".join(f"{{{name}}}, {words}" for name, words in BLANKS.items()),
        rows=20,
    )

    class Meta:
        model = CandourPolicy
        fields = ["letter_days", "findings_days", "letter"]
        labels = {"letter_days": "Days for the letter", "findings_days": "Days for sharing the findings"}
        help_texts = {"letter_days": _FOR_THE_DAYS, "findings_days": _FOR_THE_DAYS}
