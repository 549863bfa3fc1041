"""Embeddings as the database keeps them."""

from collections.abc import Sequence

import numpy as np

from narrative.embedding import Vectors, quantise, unit
from pse_reporting.matching.models import TextVector
from pse_reporting.matching.text.loaded_models import digest_with_model_name, embedder


def embed_published(texts: Sequence[str]) -> Vectors:
    """Embeddings that are kept for next time. Never for a report's text, nor for what someone is typing."""
    model = embedder()
    if model is None:
        return np.zeros((len(texts), 0), np.float32)
    digests = {text: digest_with_model_name(text) for text in texts}
    kept = {digest: row.vector for digest, row in TextVector.objects.in_bulk(digests.values()).items()}
    new = [text for text, digest in digests.items() if digest not in kept]
    made = {
        digests[text]: vector.tobytes() for text, vector in zip(new, quantise(model.embed(new)), strict=True)
    }
    TextVector.objects.bulk_create(
        [TextVector(digest=d, vector=v) for d, v in made.items()], 500, ignore_conflicts=True
    )
    kept |= made
    return np.array([as_vector(kept[digests[text]]) for text in texts], np.float32).reshape(
        -1, model.dimensions
    )


def as_vector(stored: bytes | memoryview) -> Vectors:
    return unit(np.frombuffer(stored, np.int8).astype(np.float32))
