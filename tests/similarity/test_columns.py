import os

import numpy as np
import pytest

from similarity.columns import ColumnStore


@pytest.fixture
def store(tmp_path):
    store = ColumnStore(tmp_path, {"n": np.int32})
    store.publish(store.extend(store.blank(), {"n": [1, 2]}), "first")
    return store


def test_an_unpublished_write_is_invisible(store):
    store.extend(store.read(), {"n": [9, 9]})
    assert store.read_checked().arrays["n"].tolist() == [1, 2]


def test_an_unpublished_write_is_overwritten(store):
    store.extend(store.read(), {"n": [9, 9]})
    store.publish(store.extend(store.read_checked(), {"n": [3]}), "second")
    assert store.read().arrays["n"].tolist() == [1, 2, 3]


def test_a_reader_keeps_its_arrays_through_a_rebuild(store):
    held = store.read()
    store.publish(store.extend(store.blank(), {"n": [7]}), "rebuilt")
    assert held.arrays["n"].tolist() == [1, 2]


def test_a_rebuild_does_not_continue_the_earlier_state(store):
    held = store.read()
    store.publish(store.extend(store.blank(), {"n": [7]}), "rebuilt")
    assert not store.read().continues(held)


def test_an_unchanged_state_is_not_mapped_again(store):
    held = store.read()
    assert store.read(held) is held


def test_another_layout_reads_as_missing(store, tmp_path):
    assert not ColumnStore(tmp_path, {"n": np.int32}, layout="newer").exists()


@pytest.mark.parametrize("pattern", ["*.bin", "manifest.json"])
def test_a_cut_off_file_reads_as_missing(store, tmp_path, pattern):
    next(tmp_path.glob(pattern)).write_bytes(b"x")
    assert store.read() is None


def test_bytes_that_were_overwritten_are_never_served(store, tmp_path):
    path = next(tmp_path.glob("*.bin"))
    path.write_bytes(bytes(8))
    os.utime(path, (0, 0))
    assert store.read() is None
    assert store.read_checked() is None
