"""Sentence embeddings on this machine's CPU, from an ONNX model and its tokenizer."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vectors = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Vectors]  # From texts to their vectors, shape (texts, dimensions).

_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MOST_TOKENS = 256
_FEWEST_TEXTS_FOR_THREADS = 32
_LAST_LATIN_LETTER = 0x24F
_TOKENS_A_LETTER_WHEN_SPELT_OUT = 0.75
_NEARLY_ZERO = 1e-9
_LARGEST_INT8 = 127


class ModelUnavailableError(Exception):
    """The model is missing or damaged. The message says which, in words for an administrator."""


class Embedder:
    """A sentence model. `name` is what it was asked for by, and `dimensions` the length of its vectors."""

    def __init__(self, model: str, *, download: bool = False) -> None:
        """Take a folder, or a model's name on Hugging Face. Nothing is fetched unless `download` is set.

        Raises `ModelUnavailableError` if the model cannot be found or read.
        """
        self.name = model
        # The runtime reads this as it is imported, and would otherwise queue telemetry with a device id.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            tokenizer = Tokenizer.from_file(_locate(model, ["tokenizer.json"], download))
            self._session = onnxruntime.InferenceSession(_locate(model, _MODEL_FILES, download), options)
        except ModelUnavailableError:
            raise
        except Exception as error:  # Both libraries raise bare exceptions for a damaged file.
            raise ModelUnavailableError(f"The model “{model}” cannot be read: {error}") from error
        tokenizer.padding = None
        tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._input_names = {model_input.name for model_input in self._session.get_inputs()}
        self.dimensions = len(self._run(self._tokenizer.encode("text").ids))

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Take texts, and return a unit vector for each, shape (texts, dimensions).

        A text that is blank, or in a script that the model does not know, gets zeros. Only the first
        256 tokens of a text count.
        """
        unique = list(dict.fromkeys(texts))
        # Each text is run alone, or a quantised model's output would depend on the rest of the batch.
        if len(unique) < _FEWEST_TEXTS_FOR_THREADS:
            vectors = [self._embed_one(text) for text in unique]
        else:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                vectors = list(pool.map(self._embed_one, unique))
        by_text = dict(zip(unique, vectors, strict=True))
        return np.array([by_text[text] for text in texts], np.float32).reshape(len(texts), self.dimensions)

    def _embed_one(self, text: str) -> Vectors:
        tokens = self._tokenizer.encode(text).ids
        if not text.strip() or _is_in_an_unknown_script(text, len(tokens)):
            return np.zeros(self.dimensions, np.float32)
        return self._run(tokens[:_MOST_TOKENS])

    def _run(self, tokens: list[int]) -> Vectors:
        ids = np.array([tokens], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        outputs = self._session.run(None, {name: inputs[name] for name in self._input_names})
        (token_vectors,) = outputs[0]
        return unit(token_vectors.mean(axis=0))


def _is_in_an_unknown_script(text: str, token_count: int) -> bool:
    """A model that spells a script out letter by letter finds all texts in it alike."""
    letters = [character for character in text if character.isalpha()]
    not_latin = sum(ord(letter) > _LAST_LATIN_LETTER for letter in letters)
    is_mostly_not_latin = 2 * not_latin > len(letters)
    return is_mostly_not_latin and token_count > _TOKENS_A_LETTER_WHEN_SPELT_OUT * not_latin


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """Take vectors of shape (..., dimensions), and return each scaled to a length of 1. Zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, _NEARLY_ZERO), np.float32)


def quantise(vectors: Vectors) -> NDArray[np.int8]:
    """Take vectors of shape (..., dimensions), and return them as whole numbers from -127 to 127.

    They take a quarter of the room. Only each one's direction is kept.
    """
    largest = np.abs(vectors).max(axis=-1, keepdims=True, initial=_NEARLY_ZERO)
    return np.asarray(np.round(vectors / largest * _LARGEST_INT8), np.int8)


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
            return str(hf_hub_download(model, name, local_files_only=not download))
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
