"""What suites need beyond Python."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

from narrative import Embedder
from narrative.embedding.sentence_model import ModelUnavailableError

MODEL = "Xenova/all-MiniLM-L6-v2"
ROOT = Path(__file__).resolve().parents[1]


def need(thing, reason):
    """Return the thing. Without it the test is skipped, or fails where nothing may skip."""
    if thing:
        return thing
    if os.environ.get("PSE_TEST_NO_SKIPS"):
        pytest.fail(f"needs {reason}")
    pytest.skip(f"needs {reason}")


def reference_data(name):
    path = Path(os.environ.get("PSE_TEST_DATA", ROOT.parent / "shared" / "data")) / name
    need(path.exists(), f"the reference data ({name}); set PSE_TEST_DATA to its folder")
    return path


def program(name):
    return need(shutil.which(name), f"{name} on PATH")


@cache
def _model_if_available():
    try:
        return Embedder(MODEL, download=True)
    except ModelUnavailableError:
        return None


def embedding_model():
    return need(_model_if_available(), f"the model {MODEL}, from Hugging Face")


def files_with(text, *folders):
    """The files under these folders that hold the text."""
    paths = []
    for folder in folders:
        paths.extend(folder.rglob("*"))
    return [path for path in paths if path.is_file() and text.encode() in path.read_bytes()]
