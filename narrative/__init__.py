"""Text in; words, embeddings, suggested terms, relations, entities and identifiers out."""

from narrative.assertions import Assertion, Assertions
from narrative.dictionary import Dictionary
from narrative.embedding.embedder import Embedder
from narrative.entities import EntityFinder
from narrative.identifiers import find_identifiers
from narrative.passages import Passage, Reader
from narrative.suggester.suggesting import Suggester, Suggestion
from narrative.suggester.training import Example, train_suggester

__all__ = [
    "Assertion",
    "Assertions",
    "Dictionary",
    "Embedder",
    "EntityFinder",
    "Example",
    "Passage",
    "Reader",
    "Suggester",
    "Suggestion",
    "find_identifiers",
    "train_suggester",
]
