"""The forms for the harm levels and the risk matrix."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from pse_reporting.events.scales.queries import (
    DEFINITION_LENGTH,
    LEVEL_NAME_LENGTH,
    STANDARD_SCALES,
    HarmLevel,
    Risk,
    Step,
    stored_scales,
)
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.stale_forms import OverwritingForm

_STEPS_BY_SIDE = {
    "severity": STANDARD_SCALES.matrix.severities,
    "likelihood": STANDARD_SCALES.matrix.likelihoods,
}


def _name_field(standard_name: str) -> forms.CharField:
    return forms.CharField(label=f"Your name for “{standard_name}”", max_length=LEVEL_NAME_LENGTH)


class HarmLevelsForm(OverwritingForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args, stored=self._read)
        for grade, level in STANDARD_SCALES.harm.items():
            self.fields[f"{grade}-name"] = _name_field(level.name)
            self.fields[f"{grade}-definition"] = TextField(
                label=f"Your definition of “{level.name}”",
                help_text=f"If you leave it empty, staff read: “{level.meaning}”",
                rows=2,
                max_length=DEFINITION_LENGTH,
                required=False,
            )

    def levels(self) -> list[HarmLevel]:
        typed = self.cleaned_data
        return [
            HarmLevel(grade, typed[f"{grade}-name"], typed[f"{grade}-definition"])
            for grade in STANDARD_SCALES.harm
        ]

    def _read(self) -> dict[str, str]:
        stored = {}
        for grade, level in stored_scales().harm.items():
            stored[f"{grade}-name"] = level.name
            stored[f"{grade}-definition"] = level.definition
        return stored


class RiskMatrixForm(OverwritingForm):
    """Each severity and likelihood has a name and a tick, and each cell has a risk."""

    def __init__(self, *args: Any) -> None:
        self.matrix = stored_scales().matrix
        super().__init__(*args, stored=self._read)
        for side, steps in _STEPS_BY_SIDE.items():
            for grade, step in steps.items():
                self.fields[f"{side}-{grade}-name"] = _name_field(step.name)
                self.fields[f"{side}-{grade}-offered"] = forms.BooleanField(
                    label=f"Offer “{step.name}”", required=False
                )
        for likelihood in self.matrix.likelihoods.values():
            for severity in self.matrix.severities.values():
                label = f"Risk if {severity.name} and {likelihood.name}"
                self.fields[_cell(likelihood.grade, severity.grade)] = forms.ChoiceField(
                    label=label, choices=Risk.choices, widget=forms.Select({"aria-label": label})
                )

    def sides(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The fields of the severities, and those of the likelihoods."""
        return [(side, self._fields_starting(f"{side}-")) for side in _STEPS_BY_SIDE]

    def rows(self) -> list[tuple[Step, list[forms.BoundField]]]:
        """Each likelihood with its cells, the likeliest first."""
        likelihoods = list(self.matrix.likelihoods.values())
        return [(step, self._fields_starting(f"risk-{step.grade}-")) for step in reversed(likelihoods)]

    def chosen(self) -> dict[str, Any]:
        """The arguments of `save_risk_matrix` that come from the answers."""
        risks = {}
        for likelihood in self.matrix.likelihoods:
            risks[likelihood] = {
                severity: self.cleaned_data[_cell(likelihood, severity)]
                for severity in self.matrix.severities
            }
        return {
            "severities": self._steps("severity"),
            "likelihoods": self._steps("likelihood"),
            "risks": risks,
        }

    def _fields_starting(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(prefix)]

    def _steps(self, side: str) -> list[Step]:
        typed = self.cleaned_data
        return [
            Step(grade, typed[f"{side}-{grade}-name"], typed[f"{side}-{grade}-offered"])
            for grade in _STEPS_BY_SIDE[side]
        ]

    def _read(self) -> dict[str, Any]:
        matrix = stored_scales().matrix
        stored = {
            **_as_answers("severity", matrix.severities.values()),
            **_as_answers("likelihood", matrix.likelihoods.values()),
        }
        for likelihood, row in matrix.risks.items():
            for severity, risk in row.items():
                stored[_cell(likelihood, severity)] = risk
        return stored


def _cell(likelihood: str, severity: str) -> str:
    return f"risk-{likelihood}-{severity}"


def _as_answers(side: str, steps: Iterable[Step]) -> Mapping[str, Any]:
    answers: dict[str, Any] = {}
    for step in steps:
        answers[f"{side}-{step.grade}-name"] = step.name
        answers[f"{side}-{step.grade}-offered"] = step.offered
    return answers
