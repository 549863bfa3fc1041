"""The public face of `scales`: what can be read."""

from pse_reporting.events.scales.editing import DEFINITION_LENGTH, LEVEL_NAME_LENGTH
from pse_reporting.events.scales.harm_levels import HarmLevel
from pse_reporting.events.scales.in_use import (
    STANDARD_SCALES,
    Scales,
    harm_in_a_sentence,
    scales,
    serious_harm_in_a_sentence,
    stored_scales,
    urgent_harm_in_a_sentence,
    using,
)
from pse_reporting.events.scales.risk_matrix import Risk, Step

__all__ = [
    "DEFINITION_LENGTH",
    "LEVEL_NAME_LENGTH",
    "STANDARD_SCALES",
    "HarmLevel",
    "Risk",
    "Scales",
    "Step",
    "harm_in_a_sentence",
    "scales",
    "serious_harm_in_a_sentence",
    "stored_scales",
    "urgent_harm_in_a_sentence",
    "using",
]
