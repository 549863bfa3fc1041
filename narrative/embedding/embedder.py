"""Embedding texts quickly, with a table of word vectors in place of the sentence model."""

import hashlib
import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib.resources import files
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from narrative.dictionary import Dictionary, starter_entries
from narrative.embedding.failures import Failures, WeighedText
from narrative.embedding.sentence_model import SentenceModel
from narrative.embedding.vectors import Vectors, unit
from narrative.embedding.word_table import WordTable, counted_words
from narrative.starter_texts import starter_texts
from narrative.storing import from_bytes, to_bytes

_METHOD = 1  # Raise this when a text's vector would change. Every stored one is then made again.
_SOURCE_FILES = ("starter_examples.csv", "dictionary.csv")
_DIGEST_LENGTH = 16
_WORDS_KEPT_READY = 20_000


@dataclass(frozen=True)
class Tables:
    """All that is derived from one sentence model and the starter data."""

    words: WordTable
    failures: Failures


class Embedder:
    """Gives a text a vector of length `dimensions`. Vectors can be compared only if made under one `name`."""

    def __init__(self, model: str, *, download: bool = False) -> None:
        """Take a folder, or a model's name on Hugging Face. Nothing is fetched unless `download` is set.

        The first use of a model derives its tables, which takes some seconds. They are kept in Hugging Face's
        cache. Raises `ModelUnavailableError` if the model cannot be found or read.
        """
        self.model = SentenceModel(model, download=download)
        digest = _digest_of_sources(self.model)
        self.name = f"{model}@{digest}"
        tables = _kept_tables(self.model, digest)
        self._weigh = _Weigher(tables.words, self.model)
        self._failures = tables.failures
        self.dimensions = len(tables.failures.centre)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Take texts in plain words, and return a unit vector for each, shape (texts, dimensions).

        A text that is blank, or in a script that the model does not know, gets zeros.
        """
        return self._failures.embed([self._weigh(text) for text in texts])

    def embed_words(self, words: Collection[str]) -> Vectors:
        """Take words in lower case, and return each one's own unit vector, shape (words, dimensions)."""
        return unit(self._weigh.vectors_of(words))


class _Weigher:
    def __init__(self, table: WordTable, model: SentenceModel) -> None:
        self._table = table
        self._vector_of = lru_cache(_WORDS_KEPT_READY)(partial(table.vector_of, model=model))

    def __call__(self, text: str) -> WeighedText:
        counts = counted_words(text)
        numbers, weights = self._table.weigh(counts)
        return WeighedText(numbers, weights, unit(weights @ self.vectors_of(counts)))

    def vectors_of(self, words: Collection[str]) -> Vectors:
        vectors = np.array(list(map(self._vector_of, words)), np.float32)
        return vectors.reshape(len(words), self._table.vectors.shape[1])


def _digest_of_sources(model: SentenceModel) -> str:
    digest = hashlib.sha256(f"{_METHOD} {model.digest}".encode())
    for name in _SOURCE_FILES:
        digest.update((files("narrative") / "data" / name).read_bytes())
    return digest.hexdigest()[:_DIGEST_LENGTH]


def _kept_tables(model: SentenceModel, digest: str) -> Tables:
    from huggingface_hub.constants import HF_ASSETS_CACHE  # It is slow to import.

    path = Path(HF_ASSETS_CACHE) / "pse-reporting" / f"{digest}.npz"
    # The file is only a cache, so one that is missing, damaged or cannot be written costs only time.
    with suppress(OSError, BadZipFile):
        return from_bytes(path.read_bytes(), Tables, [WordTable, Failures])
    tables = _derive_tables(model)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(to_bytes(tables))
        unfinished.replace(path)
    return tables


def _derive_tables(model: SentenceModel) -> Tables:
    dictionary = Dictionary(starter_entries())
    examples = starter_texts()
    plain_examples = [dictionary.in_plain_words(example.narrative) for example in examples]
    plain_entries = [entry.plain for entry in dictionary.entries]
    words = WordTable.derive(model, plain_examples, plain_entries)

    weigh = _Weigher(words, model)
    tellings = []
    failure_of_each = []
    for example, plain in zip(examples, plain_examples, strict=True):
        if example.failure:
            tellings.append(weigh(plain))
            failure_of_each.append(example.failure)
    return Tables(words, Failures.learn(tellings, failure_of_each))
