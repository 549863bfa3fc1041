"""What suites need beyond Python."""

import os
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from narrative import Embedder
from narrative.embedding import ModelUnavailableError

MODEL = "Xenova/all-MiniLM-L6-v2"
ROOT = Path(__file__).resolve().parents[1]


def need(thing, reason):
    if not thing:
        (pytest.fail if os.environ.get("PSE_TEST_NO_SKIPS") else pytest.skip)(f"needs {reason}")
    return thing


def reference_data(name):
    path = Path(os.environ.get("PSE_TEST_DATA", ROOT.parent / "shared" / "data")) / name
    need(path.exists(), f"the reference data ({name}); set PSE_TEST_DATA to its folder")
    return path


def program(name):
    return need(shutil.which(name), f"{name} on PATH")


@cache
def _has_model():
    with suppress(ModelUnavailableError):
        return Embedder(MODEL, download=True)
    return None


def embedding_model():
    return need(_has_model(), f"the model {MODEL}, from Hugging Face")


def files_with(text, *folders):
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return [path for path in paths if path.exists() and text.encode() in path.read_bytes()]
