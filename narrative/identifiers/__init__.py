"""Words that could identify someone. The search misses some, so a person always reads the result."""

from narrative.identifiers.kinds import Identifier, IdentifierKind
from narrative.identifiers.search import find_identifiers, pieces, replaced

__all__ = ["Identifier", "IdentifierKind", "find_identifiers", "pieces", "replaced"]
