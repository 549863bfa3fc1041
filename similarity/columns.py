"""Append-only arrays on disk, memory-mapped so that every process on a machine shares one copy.

A small manifest says how much of each file counts. It is replaced in one step after the files are
written, so a reader needs no lock and a crash leaves the last whole state. It also has each
file's checksum and time of writing, so that damage is noticed before it is read.

A writer does not wait for the disk, so a power cut can garble what it wrote last. A process therefore opens
the store with `read_checked`, and only then uses `read`.
"""

import json
import mmap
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

from similarity.space import frozen

# What a missing, cut-off or garbled file can raise.
_DAMAGE = (OSError, ValueError, KeyError, TypeError)


@dataclass(frozen=True)
class Snapshot:
    """The store at one moment: a read-only array and a CRC-32 for each column, by name.

    The arrays of one `generation` only ever grow. `position` is the writer's bookmark.
    """

    generation: str
    position: str
    arrays: Mapping[str, NDArray[Any]]
    checksums: Mapping[str, int]

    def same_as(self, snapshot: "Snapshot") -> bool:
        """Return whether the given snapshot is of the same published state."""
        return self.generation == snapshot.generation and self.position == snapshot.position

    def continues(self, earlier: "Snapshot") -> bool:
        """Return whether this is the `earlier` snapshot with nothing changed but rows appended."""
        has_grown = all(len(array) >= len(earlier.arrays[name]) for name, array in self.arrays.items())
        return self.generation == earlier.generation and has_grown

    def lengths(self) -> dict[str, int]:
        """Return the number of rows in each column."""
        return {name: len(array) for name, array in self.arrays.items()}


class ColumnStore:
    """A folder of named columns. A writer holds `write_lock`, and calls `extend` and then `publish`."""

    def __init__(self, folder: Path, columns: Mapping[str, DTypeLike], layout: str = "") -> None:
        """Take the folder, the type of each column's rows, and any further label for their meaning.

        What was stored with other columns or another `layout` reads as missing.
        """
        self._folder = folder
        self._types = {name: np.dtype(kind) for name, kind in columns.items()}
        self._layout = f"{layout} {self._types}"
        self._manifest_path = folder / "manifest.json"

    def write_lock(self) -> FileLock:
        """Return the lock that writers in every process share. A thread that holds it may take it again."""
        self._folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self._folder / "lock", is_singleton=True)

    def rewrite_lock(self) -> FileLock:
        """Return the lock for preparing a new generation. Writers of the present one do not wait for it."""
        return FileLock(self._folder / "rewrite-lock")

    def exists(self) -> bool:
        """Return whether a state with this layout has been published, whole or not."""
        return bool(self._manifest())

    def discard(self) -> None:
        """Forget the published state, so that the store reads as missing."""
        self._manifest_path.unlink(missing_ok=True)

    def read(self, known: Snapshot | None = None) -> Snapshot | None:
        """Return the last published state, or None if it is missing or its files have been touched since.

        If the `known` snapshot is still that state, it is returned and no file is mapped again.
        """
        with suppress(*_DAMAGE):
            manifest = self._manifest()
            generation = manifest["generation"]
            if manifest["written"] != self._times_written(generation):
                return None
            if known and known.generation == generation and known.position == manifest["position"]:
                return known
            return self._open_published(manifest)
        return None

    def read_checked(self) -> Snapshot | None:
        """Return the last published state if every byte is right. Otherwise discard it and return None."""
        with self.write_lock():
            with suppress(*_DAMAGE):
                snapshot = self._open_published(self._manifest())
                if _matches_its_checksums(snapshot):
                    return snapshot
            self.discard()
            return None

    def blank(self) -> Snapshot:
        """Return an empty, unpublished snapshot of a new generation."""
        zeros = dict.fromkeys(self._types, 0)
        return self._open(generation=secrets.token_hex(8), position="", lengths=zeros, checksums=zeros)

    def extend(self, snapshot: Snapshot, additions: Mapping[str, Any]) -> Snapshot:
        """Write `additions`, rows by column name, past the end of a snapshot. Return the longer snapshot.

        Readers see nothing until `publish`.
        """
        arrays = dict(snapshot.arrays)
        checksums = dict(snapshot.checksums)
        for name, values in additions.items():
            row_type = self._types[name]
            rows = np.asarray(values, row_type.base)
            if not len(rows):
                continue
            data = rows.tobytes()
            _write_at(self._path(snapshot.generation, name), arrays[name].nbytes, data)
            arrays[name] = self._map_column(snapshot.generation, name, len(arrays[name]) + len(rows))
            checksums[name] = zlib.crc32(data, checksums[name])
        return Snapshot(snapshot.generation, snapshot.position, arrays, checksums)

    def publish(self, snapshot: Snapshot, position: str) -> Snapshot:
        """Make a snapshot the state that readers see, and return it with `position` as its bookmark."""
        manifest = {
            "generation": snapshot.generation,
            "position": position,
            "lengths": snapshot.lengths(),
            "checksums": snapshot.checksums,
            "written": self._times_written(snapshot.generation),
            "layout": self._layout,
        }
        partial = self._folder / "manifest.new"
        partial.write_text(json.dumps(manifest))
        partial.replace(self._manifest_path)
        return Snapshot(snapshot.generation, position, snapshot.arrays, snapshot.checksums)

    def other_files(self, snapshot: Snapshot) -> list[Path]:
        """Return the files of every generation but the snapshot's."""
        return [path for path in self._folder.glob("*.bin") if not path.name.startswith(snapshot.generation)]

    def delete_other_files(self, snapshot: Snapshot) -> None:
        """Delete those files. Whoever has one mapped can still read it."""
        for path in self.other_files(snapshot):
            with suppress(PermissionError):  # Windows keeps a file that is still mapped.
                path.unlink()

    def _manifest(self) -> dict[str, Any]:
        """Empty if it is missing, damaged or of another layout."""
        with suppress(*_DAMAGE):
            manifest = json.loads(self._manifest_path.read_bytes())
            if manifest["layout"] == self._layout:
                return dict(manifest)
        return {}

    def _times_written(self, generation: str) -> list[int]:
        return [_time_written(self._path(generation, name)) for name in self._types]

    def _open_published(self, manifest: Mapping[str, Any]) -> Snapshot:
        return self._open(
            manifest["generation"], manifest["position"], manifest["lengths"], manifest["checksums"]
        )

    def _open(
        self, generation: str, position: str, lengths: Mapping[str, int], checksums: Mapping[str, int]
    ) -> Snapshot:
        arrays = {name: self._map_column(generation, name, lengths[name]) for name in self._types}
        return Snapshot(generation, position, arrays, checksums)

    def _map_column(self, generation: str, name: str, length: int) -> NDArray[Any]:
        row_type = self._types[name]
        if not length:  # An empty file cannot be mapped.
            return frozen(np.empty(0, row_type))
        with self._path(generation, name).open("rb", buffering=0) as file:
            mapped = mmap.mmap(file.fileno(), length * row_type.itemsize, access=mmap.ACCESS_READ)
        return np.frombuffer(mapped, row_type)

    def _path(self, generation: str, name: str) -> Path:
        return self._folder / f"{generation}.{name}.bin"


def _matches_its_checksums(snapshot: Snapshot) -> bool:
    return all(zlib.crc32(array.data) == snapshot.checksums[name] for name, array in snapshot.arrays.items())


def _time_written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:
        return 0


def _write_at(path: Path, offset: int, data: bytes) -> None:
    with path.open("r+b" if offset else "wb") as file:
        file.seek(offset)
        file.write(data)
