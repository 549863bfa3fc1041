"""The sentence model's vectors for the names of terms, which are slow to make and so are kept."""

import hashlib
from collections.abc import Sequence

import numpy as np

from narrative.embedding.vectors import Vectors, quantise, unit
from pse_reporting.matching.models import TextVector
from pse_reporting.matching.text.loaded_models import embedder

_ROWS_AN_INSERT = 500


def embed_names(names: Sequence[str]) -> Vectors:
    """This is never for a report's text, nor for what someone is typing."""
    loaded = embedder()
    if loaded is None:
        return np.zeros((len(names), 0), np.float32)
    model = loaded.model
    digests = {name: hashlib.sha256(f"{model.digest} {name}".encode()).hexdigest() for name in names}
    rows = TextVector.objects.in_bulk(digests.values())

    new_names = [name for name, digest in digests.items() if digest not in rows]
    new_rows = []
    for name, vector in zip(new_names, quantise(model.embed(new_names)), strict=True):
        row = TextVector(digest=digests[name], vector=vector.tobytes())
        rows[row.digest] = row
        new_rows.append(row)
    TextVector.objects.bulk_create(new_rows, batch_size=_ROWS_AN_INSERT, ignore_conflicts=True)

    vectors = [np.frombuffer(rows[digests[name]].vector, np.int8) for name in names]
    return unit(np.array(vectors, np.float32).reshape(-1, model.dimensions))
