"""Embeddings as the database keeps them."""

from collections.abc import Sequence

import numpy as np

from narrative.embedding import Vectors, quantise, unit
from pse_reporting.matching.models import TextVector
from pse_reporting.matching.text.loaded_models import digest_with_model_name, embedder

_ROWS_AN_INSERT = 500


def vector_to_bytes(vector: Vectors) -> bytes:
    return quantise(vector).tobytes()


def vector_from_bytes(stored: bytes | memoryview) -> Vectors:
    return unit(np.frombuffer(stored, np.int8).astype(np.float32))


def embed_published(texts: Sequence[str]) -> Vectors:
    """Embed texts, and keep the vectors for next time.

    This is never for a report's text, nor for what someone is typing.
    """
    model = embedder()
    if model is None:
        return np.zeros((len(texts), 0), np.float32)
    digests = {text: digest_with_model_name(text) for text in texts}
    rows = TextVector.objects.in_bulk(digests.values())

    new_texts = [text for text, digest in digests.items() if digest not in rows]
    new_rows = []
    for text, vector in zip(new_texts, quantise(model.embed(new_texts)), strict=True):
        row = TextVector(digest=digests[text], vector=vector.tobytes())
        rows[row.digest] = row
        new_rows.append(row)
    TextVector.objects.bulk_create(new_rows, batch_size=_ROWS_AN_INSERT, ignore_conflicts=True)

    vectors = [vector_from_bytes(rows[digests[text]].vector) for text in texts]
    return np.array(vectors, np.float32).reshape(-1, model.dimensions)
