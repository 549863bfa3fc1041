"""Semantic similarity between cases that are tagged from a taxonomy."""

from similarity.measures import Measure
from similarity.ranking import CaseBase, Match

__all__ = ["CaseBase", "Match", "Measure"]
