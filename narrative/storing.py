"""A suggester as bytes: arrays and JSON, with no pickle, so that stored data can never run as code.

The JSON is an outline. It names each array, and gives each dataclass as its name and its fields in order.
"""

import io
import json
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from narrative.suggesting import AxisModel, Examples, Suggester
from narrative.term_names import Names

FORMAT = 1  # Raise this when a part's name or fields change. Stored suggesters are then trained again.
_PARTS = {"Suggester": Suggester, "Examples": Examples, "AxisModel": AxisModel, "Names": Names}


def to_bytes(suggester: Suggester) -> bytes:
    """Take a suggester, and return a NumPy archive that `from_bytes` reads."""
    arrays: dict[str, Any] = {}

    def describe(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            name = f"a{len(arrays)}"
            arrays[name] = value
            return {"array": name}
        if isinstance(value, csr_array):
            return {"sparse": [value.data, value.indices, value.indptr], "shape": value.shape}
        if is_dataclass(value):
            field_values = [getattr(value, field.name) for field in fields(value)]
            return {"part": type(value).__name__, "fields": field_values}
        raise TypeError(type(value))

    outline = json.dumps(suggester, default=describe)
    file = io.BytesIO()
    np.savez(file, outline=np.frombuffer(outline.encode(), np.uint8), **arrays)
    return file.getvalue()


def from_bytes(data: bytes) -> Suggester:
    """Take what `to_bytes` wrote, and return the same suggester."""
    arrays = np.load(io.BytesIO(data))

    def rebuild(described: dict[str, Any]) -> Any:
        if "array" in described:
            return arrays[described["array"]]
        if "sparse" in described:
            return csr_array(tuple(described["sparse"]), shape=tuple(described["shape"]))
        part = _PARTS[described["part"]]
        return part(*described["fields"])

    suggester: Suggester = json.loads(arrays["outline"].tobytes(), object_hook=rebuild)
    return suggester
