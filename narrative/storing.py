"""A suggester as bytes: arrays and JSON, with no pickle, so that stored data can never run as code."""

import io
import json
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from narrative.suggesting import AxisModel, Examples, Suggester
from narrative.term_names import Names

FORMAT = 1  # raise it when the parts change, and stored suggesters are trained again
_PARTS = {part.__name__: part for part in (Suggester, Examples, AxisModel, Names)}


def to_bytes(suggester: Suggester) -> bytes:
    arrays: dict[str, Any] = {}

    def describe(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            arrays[name := f"a{len(arrays)}"] = value
            return {"array": name}
        if isinstance(value, csr_array):
            return {"sparse": [value.data, value.indices, value.indptr], "shape": value.shape}
        if is_dataclass(value):
            return {"part": type(value).__name__, "fields": [getattr(value, f.name) for f in fields(value)]}
        raise TypeError(type(value))

    out = io.BytesIO()
    outline = json.dumps(suggester, default=describe)
    np.savez(out, outline=np.frombuffer(outline.encode(), np.uint8), **arrays)
    return out.getvalue()


def from_bytes(data: bytes) -> Suggester:
    arrays = np.load(io.BytesIO(data))

    def rebuild(described: dict[str, Any]) -> Any:
        if "array" in described:
            return arrays[described["array"]]
        if "sparse" in described:
            return csr_array(tuple(described["sparse"]), shape=tuple(described["shape"]))
        return _PARTS[described["part"]](*described["fields"])

    suggester: Suggester = json.loads(arrays["outline"].tobytes(), object_hook=rebuild)
    return suggester
