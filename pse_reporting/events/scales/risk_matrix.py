"""A hospital's risk matrix.

It always has five severities and five likelihoods. A smaller one offers only some of them, so an event
that was graded before it shrank keeps its grades, their names and its risk.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from django.db import models


class Risk(models.TextChoices):
    """It is given in words, since countries number the matrix in opposite directions."""

    LOW = "low", "Low"
    MEDIUM = "medium", "Medium"
    HIGH = "high", "High"
    EXTREME = "extreme", "Extreme"


@dataclass(frozen=True)
class Step:
    """A severity or a likelihood."""

    grade: str
    name: str
    offered: bool = True


@dataclass(frozen=True)
class RiskMatrix:
    """The severities and the likelihoods are by grade, the lowest first."""

    severities: Mapping[str, Step]
    likelihoods: Mapping[str, Step]
    risks: Mapping[str, Mapping[str, str]]  # by likelihood, then by severity

    def risk_of(self, actual_severity: str, potential_severity: str, likelihood: str) -> Risk | None:
        """From the worse of the two severities."""
        severities = [severity for severity in (actual_severity, potential_severity) if severity]
        if not (severities and likelihood):
            return None
        worse = max(severities, key=list(self.severities).index)
        return Risk(self.risks[likelihood][worse])

    def as_stored(self) -> dict[str, Any]:
        """The steps are lists, since PostgreSQL does not keep the order of an object's keys."""
        return {
            "severities": [asdict(step) for step in self.severities.values()],
            "likelihoods": [asdict(step) for step in self.likelihoods.values()],
            "risks": self.risks,
        }


def _by_grade(*steps: Step) -> dict[str, Step]:
    return {step.grade: step for step in steps}


_IF_FREQUENT = {
    "negligible": "low",
    "minor": "low",
    "moderate": "medium",
    "major": "high",
    "catastrophic": "high",
}
_OTHERWISE = {
    "negligible": "low",
    "minor": "low",
    "moderate": "low",
    "major": "medium",
    "catastrophic": "high",
}

STANDARD_MATRIX = RiskMatrix(
    severities=_by_grade(
        Step("negligible", "Negligible", offered=False),
        Step("minor", "Minor"),
        Step("moderate", "Moderate"),
        Step("major", "Major"),
        Step("catastrophic", "Catastrophic"),
    ),
    likelihoods=_by_grade(
        Step("remote", "Remote"),
        Step("uncommon", "Uncommon"),
        Step("occasional", "Occasional"),
        Step("frequent", "Frequent"),
        Step("almost_certain", "Almost certain", offered=False),
    ),
    risks={
        "remote": _OTHERWISE,
        "uncommon": _OTHERWISE,
        "occasional": _OTHERWISE,
        "frequent": _IF_FREQUENT,
        "almost_certain": _IF_FREQUENT,
    },
)


def matrix_from(stored: Mapping[str, Any]) -> RiskMatrix:
    if not stored:
        return STANDARD_MATRIX
    return RiskMatrix(
        severities=_by_grade(*(Step(**step) for step in stored["severities"])),
        likelihoods=_by_grade(*(Step(**step) for step in stored["likelihoods"])),
        risks=stored["risks"],
    )
