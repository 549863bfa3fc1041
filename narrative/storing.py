"""Trained models as bytes: arrays and JSON, with no pickle, so that stored data can never run as code.

The JSON is an outline. It names each array, and gives each dataclass as its name and its fields in order.
"""

import io
import json
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array

Whole = TypeVar("Whole")


def to_bytes(whole: object) -> bytes:
    """Take a dataclass of arrays, plain values and other such dataclasses, and return a NumPy archive."""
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

    outline = json.dumps(whole, default=describe)
    file = io.BytesIO()
    np.savez(file, outline=np.frombuffer(outline.encode(), np.uint8), **arrays)
    return file.getvalue()


def from_bytes(data: bytes, kind: type[Whole], parts: Iterable[type]) -> Whole:
    """Take what `to_bytes` wrote, its class and the classes inside it, and return an equal object."""
    arrays = np.lib.npyio.NpzFile(io.BytesIO(data))
    classes = {part.__name__: part for part in (kind, *parts)}

    def rebuild(described: dict[str, Any]) -> Any:
        if "array" in described:
            return arrays[described["array"]]
        if "sparse" in described:
            return csr_array(tuple(described["sparse"]), shape=tuple(described["shape"]))
        return classes[described["part"]](*described["fields"])

    whole: Whole = json.loads(arrays["outline"].tobytes(), object_hook=rebuild)
    return whole
