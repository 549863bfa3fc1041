"""Append-only arrays on disk, memory-mapped so that every process on a machine shares one copy.

A small manifest says how much of each file counts. It is replaced in one step after the files are
written, so a reader needs no lock and a crash leaves the last whole state. It also has each
file's checksum and time of writing, so that damage is noticed before it is read.
"""

import json
import os
import secrets
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import DTypeLike, NDArray

_STATE = ("generation", "position", "lengths", "checksums")


@dataclass(frozen=True)
class Snapshot:
    generation: str  # arrays of one generation only ever grow
    position: str  # the writer's bookmark
    arrays: Mapping[str, NDArray[Any]]
    checksums: Mapping[str, int]

    def same_as(self, other: "Snapshot") -> bool:
        return (self.generation, self.position) == (other.generation, other.position)

    def continues(self, other: "Snapshot") -> bool:
        grown = all(len(array) >= len(other.arrays[name]) for name, array in self.arrays.items())
        return self.generation == other.generation and grown


class ColumnStore:
    def __init__(self, folder: Path, columns: Mapping[str, DTypeLike], layout: str = "") -> None:
        """What was stored with other columns or another `layout` reads as missing."""
        self._folder = folder
        self._types = {name: np.dtype(kind) for name, kind in columns.items()}
        self._layout = f"{layout} {self._types}"
        self._manifest = folder / "manifest.json"

    def write_lock(self) -> FileLock:
        self._folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self._folder / "lock", is_singleton=True)

    def exists(self) -> bool:
        return bool(self._stored())

    def discard(self) -> None:
        self._manifest.unlink(missing_ok=True)

    def read(self, known: Snapshot | None = None) -> Snapshot | None:
        """The last published state, or None if it is missing or its files have been touched since."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            manifest = self._stored()
            if manifest["written"] == self._written(manifest["generation"]):
                if known and (known.generation, known.position) == (
                    manifest["generation"],
                    manifest["position"],
                ):
                    return known
                return self._open(*(manifest[key] for key in _STATE))
        return None

    def read_checked(self) -> Snapshot | None:
        """The same, going by every byte. What is damaged is discarded."""
        with self.write_lock():
            with suppress(OSError, ValueError, KeyError, TypeError):
                manifest = self._stored()
                snapshot = self._open(*(manifest[key] for key in _STATE))
                if all(
                    zlib.crc32(array.data) == snapshot.checksums[name]
                    for name, array in snapshot.arrays.items()
                ):
                    return snapshot
            self.discard()
            return None

    def _stored(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            if (manifest := json.loads(self._manifest.read_bytes()))["layout"] == self._layout:
                return dict(manifest)
        return {}

    def _written(self, generation: str) -> list[int]:
        paths = (self._path(generation, name) for name in self._types)
        return [path.stat().st_mtime_ns if path.exists() else 0 for path in paths]

    def blank(self) -> Snapshot:
        zeros = dict.fromkeys(self._types, 0)
        return self._open(secrets.token_hex(8), "", zeros, zeros)

    def extend(self, snapshot: Snapshot, additions: Mapping[str, Any]) -> Snapshot:
        """Write past the end of the arrays. Readers see nothing until `publish`."""
        lengths = {name: len(array) for name, array in snapshot.arrays.items()}
        checksums = dict(snapshot.checksums)
        for name, values in additions.items():
            array = np.asarray(values, self._types[name].base)
            if not len(array):
                continue
            path = self._path(snapshot.generation, name)
            path.touch()
            with path.open("r+b") as file:
                file.seek(lengths[name] * self._types[name].itemsize)
                file.write(array.tobytes())
                file.flush()
                os.fsync(file.fileno())
            lengths[name] += len(array)
            checksums[name] = zlib.crc32(array.tobytes(), checksums[name])
        return self._open(snapshot.generation, snapshot.position, lengths, checksums)

    def publish(self, snapshot: Snapshot, position: str) -> Snapshot:
        lengths = {name: len(array) for name, array in snapshot.arrays.items()}
        draft = self._folder / "manifest.new"
        draft.write_text(
            json.dumps(
                {
                    "generation": snapshot.generation,
                    "position": position,
                    "lengths": lengths,
                    "checksums": snapshot.checksums,
                    "written": self._written(snapshot.generation),
                    "layout": self._layout,
                }
            )
        )
        draft.replace(self._manifest)
        for path in self._folder.glob("*.bin"):
            if not path.name.startswith(snapshot.generation):
                with suppress(PermissionError):  # Windows keeps a file that is still mapped
                    path.unlink()
        return Snapshot(snapshot.generation, position, snapshot.arrays, snapshot.checksums)

    def _open(
        self, generation: str, position: str, lengths: Mapping[str, int], checksums: Mapping[str, int]
    ) -> Snapshot:
        arrays = {
            name: np.asarray(np.memmap(self._path(generation, name), kind, "r", shape=lengths[name]))
            if lengths[name]
            else np.empty(0, kind)
            for name, kind in self._types.items()
        }
        return Snapshot(generation, position, arrays, checksums)

    def _path(self, generation: str, name: str) -> Path:
        return self._folder / f"{generation}.{name}.bin"
