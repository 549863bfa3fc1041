"""Sentence embeddings on this machine's CPU, from an ONNX model and its tokenizer."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vectors = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Vectors]

_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MOST_TOKENS = 256
_WORTH_THREADS = 32


class ModelUnavailableError(Exception):
    pass


class Embedder:
    def __init__(self, model: str, *, download: bool = False) -> None:
        """`model` is a folder, or a name on Hugging Face. Nothing is fetched unless `download` is set."""
        self.name = model
        # It reads this as it is imported, and would otherwise queue telemetry with a device id.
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
        except Exception as error:  # both libraries raise bare exceptions for a damaged file
            raise ModelUnavailableError(f"The model “{model}” cannot be read: {error}") from error
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._inputs = {each.name for each in self._session.get_inputs()}
        self.dimensions = len(self._run(self._tokenizer.encode("text").ids))

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, or zeros for one in a script that the model does not know."""
        unique = list(dict.fromkeys(texts))
        # One text a run: a quantised model's output would otherwise depend on the rest of the batch.
        if len(unique) < _WORTH_THREADS:
            vectors = list(map(self._embed, unique))
        else:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                vectors = list(pool.map(self._embed, unique))
        by_text = dict(zip(unique, vectors, strict=True))
        return np.array([by_text[text] for text in texts], np.float32).reshape(len(texts), self.dimensions)

    def _embed(self, text: str) -> Vectors:
        tokens = self._tokenizer.encode(text).ids
        foreign = sum(letter.isalpha() and ord(letter) > 0x24F for letter in text)
        # A model that spells a script out letter by letter finds all texts in it alike.
        if (2 * foreign > sum(map(str.isalpha, text)) and len(tokens) > 0.75 * foreign) or not text.strip():
            return np.zeros(self.dimensions, np.float32)
        return self._run(tokens[:_MOST_TOKENS])

    def _run(self, tokens: list[int]) -> Vectors:
        ids = np.array([tokens], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        return unit(states[0].mean(axis=0))


def unit(vectors: NDArray[np.floating]) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)


def quantise(vectors: Vectors) -> NDArray[np.int8]:
    """A quarter of the size. Only the direction is kept."""
    largest = np.abs(vectors).max(axis=-1, keepdims=True, initial=1e-9)
    return np.asarray(np.round(vectors / largest * 127), np.int8)


def _locate(model: str, names: Sequence[str], download: bool) -> str:
    folder, cause = Path(model).expanduser(), f"It has no {names[0]}."
    for name in names:
        if folder.is_dir():
            if (folder / name).is_file():
                return str(folder / name)
            continue
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import errors, hf_hub_download  # slow to import

        try:
            return str(hf_hub_download(model, name, local_files_only=not download))
        except errors.RemoteEntryNotFoundError:
            continue
        except Exception as error:
            cause = f"It could not be downloaded: {error}" if download else "It has not been downloaded."
            if download:
                break
    raise ModelUnavailableError(f"The model “{model}” is not available. {cause}")
