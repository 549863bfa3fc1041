"""Semantic similarity between cases that are tagged from a taxonomy."""

from similarity.measures import Measure
from similarity.ranking import NARRATIVE, Case, CaseBase, Match

__all__ = ["NARRATIVE", "Case", "CaseBase", "Match", "Measure"]
