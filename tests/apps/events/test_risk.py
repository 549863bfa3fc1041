"""An event's risk."""

import pytest

from pse_reporting.events.models import Event


@pytest.mark.parametrize(
    ("actual", "potential", "likelihood", "risk"),
    [
        ("minor", "major", "frequent", "High"),
        ("major", "minor", "remote", "Medium"),
        ("moderate", "", "uncommon", "Low"),
    ],
)
def test_risk_takes_the_worse_severity(actual, potential, likelihood, risk):
    assert Event(actual_severity=actual, potential_severity=potential, likelihood=likelihood).risk == risk
