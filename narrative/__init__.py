"""Text in; words, embeddings and suggested terms out."""

from narrative.dictionary import Dictionary
from narrative.embedding import Embedder
from narrative.reading import Passage, Reader
from narrative.suggesting import Suggester, Suggestion
from narrative.training import Example, train_suggester

__all__ = [
    "Dictionary",
    "Embedder",
    "Example",
    "Passage",
    "Reader",
    "Suggester",
    "Suggestion",
    "train_suggester",
]
