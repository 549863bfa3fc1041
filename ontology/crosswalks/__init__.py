"""How our terms correspond to the classes of other schemes, read and written as SSSOM/TSV."""

from ontology.crosswalks.correspondences import (
    AHRQ,
    ICPS,
    MAX_FIELD_LENGTH,
    SYSTEMS,
    Correspondence,
    MatchType,
    axis_uri,
)
from ontology.crosswalks.implied_classes import implied_classes
from ontology.crosswalks.sssom import read_sssom, starter_crosswalks
from ontology.crosswalks.sssom_writing import write_sssom

__all__ = [
    "AHRQ",
    "ICPS",
    "MAX_FIELD_LENGTH",
    "SYSTEMS",
    "Correspondence",
    "MatchType",
    "axis_uri",
    "implied_classes",
    "read_sssom",
    "starter_crosswalks",
    "write_sssom",
]
