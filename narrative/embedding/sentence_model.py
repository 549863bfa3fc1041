"""The transformer: an ONNX sentence model and its tokenizer, run on this machine's CPU.

It is too slow for reports. It makes the word table once, and compares the names of terms.
"""

import hashlib
import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from narrative.embedding.vectors import Vectors, unit

# The thresholds of matching were set with this revision. Any other model is taken at its latest.
PINNED_REVISIONS = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}
_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MOST_TOKENS = 256
_FEWEST_TEXTS_FOR_THREADS = 32
_RUNS_A_BATCH = 256
_LAST_LATIN_LETTER = 0x24F
_TOKENS_A_LETTER_WHEN_SPELT_OUT = 0.75


class ModelUnavailableError(Exception):
    """The model is missing or damaged. The message says which, in words for an administrator."""


class SentenceModel:
    """A sentence model. `name` is what it was asked for by, and `digest` is that of its files."""

    def __init__(self, model: str, *, download: bool = False) -> None:
        """Take a folder, or a model's name on Hugging Face. Nothing is fetched unless `download` is set.

        Raises `ModelUnavailableError` if the model cannot be found, or its tokenizer cannot be read.
        """
        self.name = model
        tokenizer_file = _locate(model, ["tokenizer.json"], download)
        try:
            tokenizer = Tokenizer.from_file(tokenizer_file)
        except Exception as error:  # The library raises a bare exception for a damaged file.
            raise _unreadable(model, error) from error
        tokenizer.padding = None
        tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self.piece_count: int = self._tokenizer.get_vocab_size()
        self._model_file = _locate(model, _MODEL_FILES, download)

        digest = hashlib.sha256(Path(tokenizer_file).read_bytes())
        digest.update(Path(self._model_file).read_bytes())
        self.digest = digest.hexdigest()

    @cached_property
    def _session(self) -> Any:
        """It is started on first use, since most processes need only the word table."""
        # The runtime reads this as it is imported, and would otherwise queue telemetry with a device id.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            return onnxruntime.InferenceSession(self._model_file, options)
        except Exception as error:  # The runtime raises a bare exception for a damaged file.
            raise _unreadable(self.name, error) from error

    @cached_property
    def dimensions(self) -> int:
        """The length of its vectors."""
        return int(self._run([self.pieces_of("text")]).shape[1])

    @cached_property
    def _frame(self) -> tuple[int, int]:
        """The tokens that open and close every text."""
        opening, closing = self._tokenizer.encode("").ids
        return opening, closing

    def pieces_of(self, text: str) -> list[int]:
        """Take a text, and return the numbers of its word pieces. It has none in an unknown script."""
        tokens = self._tokenizer.encode(text).ids
        if _is_in_an_unknown_script(text, len(tokens)):
            return []
        return list(tokens[1:-1])

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Take texts, and return a unit vector for each, shape (texts, dimensions).

        A text that is blank, or in a script that the model does not know, gets zeros. Only the first
        256 tokens of a text count.
        """
        dimensions = self.dimensions
        unique = list(dict.fromkeys(texts))
        # Each text is run alone, or a quantised model's output would depend on the rest of the batch.
        if len(unique) < _FEWEST_TEXTS_FOR_THREADS:
            vectors = [self._embed_one(text) for text in unique]
        else:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                vectors = list(pool.map(self._embed_one, unique))
        by_text = dict(zip(unique, vectors, strict=True))
        return np.array([by_text[text] for text in texts], np.float32).reshape(len(texts), dimensions)

    def embed_in_batches(self, runs: Sequence[Sequence[int]]) -> Vectors:
        """Take short runs of piece numbers, and return a unit vector for each, shape (runs, dimensions).

        For a few pieces each, this is several times as quick as `embed`.
        """
        places_by_length = defaultdict(list)
        for place, pieces in enumerate(runs):
            places_by_length[len(pieces)].append(place)

        vectors = np.zeros((len(runs), self.dimensions), np.float32)
        for places in places_by_length.values():
            for first in range(0, len(places), _RUNS_A_BATCH):
                batch = places[first : first + _RUNS_A_BATCH]
                vectors[batch] = self._run([runs[place] for place in batch])
        return vectors

    def _embed_one(self, text: str) -> Vectors:
        pieces = self.pieces_of(text)
        if not pieces:
            return np.zeros(self.dimensions, np.float32)
        vector: Vectors = self._run([pieces[:_MOST_TOKENS]])[0]
        return vector

    def _run(self, runs_of_one_length: Sequence[Sequence[int]]) -> Vectors:
        opening, closing = self._frame
        ids = np.array([[opening, *pieces, closing] for pieces in runs_of_one_length], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        wanted = {model_input.name: inputs[model_input.name] for model_input in self._session.get_inputs()}
        token_vectors = self._session.run(None, wanted)[0]
        return unit(token_vectors.mean(axis=1))


def _is_in_an_unknown_script(text: str, token_count: int) -> bool:
    """A model that spells a script out letter by letter finds all texts in it alike."""
    if text.isascii():
        return False
    letters = [character for character in text if character.isalpha()]
    not_latin = sum(ord(letter) > _LAST_LATIN_LETTER for letter in letters)
    is_mostly_not_latin = 2 * not_latin > len(letters)
    return is_mostly_not_latin and token_count > _TOKENS_A_LETTER_WHEN_SPELT_OUT * not_latin


def _locate(model: str, file_names: Sequence[str], download: bool) -> str:
    """The path of the first of these files that the model has."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        return _locate_on_hugging_face(model, file_names, download)
    for name in file_names:
        if (folder / name).is_file():
            return str(folder / name)
    raise _unavailable(model, f"It has no {file_names[0]}.")


def _locate_on_hugging_face(model: str, file_names: Sequence[str], download: bool) -> str:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import errors, hf_hub_download  # It is slow to import.

    cause = f"It has no {file_names[0]}."
    for name in file_names:
        try:
            revision = PINNED_REVISIONS.get(model)
            return str(hf_hub_download(model, name, revision=revision, local_files_only=not download))
        except errors.RemoteEntryNotFoundError:
            continue
        except Exception as error:
            if download:
                cause = f"It could not be downloaded: {error}"
                break
            cause = "It has not been downloaded."
    raise _unavailable(model, cause)


def _unavailable(model: str, cause: str) -> ModelUnavailableError:
    return ModelUnavailableError(f"The model “{model}” is not available. {cause}")


def _unreadable(model: str, error: Exception) -> ModelUnavailableError:
    return ModelUnavailableError(f"The model “{model}” cannot be read: {error}")
