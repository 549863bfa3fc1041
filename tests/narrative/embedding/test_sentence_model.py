import shutil
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from narrative.embedding.sentence_model import PINNED_REVISIONS, ModelUnavailableError, SentenceModel
from tests.support import MODEL, embedding_model


def test_the_model_can_be_a_folder(tmp_path):
    fetched = embedding_model().model
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(
            hf_hub_download(MODEL, name, revision=PINNED_REVISIONS[MODEL], local_files_only=True),
            tmp_path / Path(name).name,
        )
    assert np.array_equal(SentenceModel(str(tmp_path)).embed(["a fall"]), fetched.embed(["a fall"]))


def test_an_empty_folder_is_refused_with_what_it_lacks(tmp_path):
    with pytest.raises(ModelUnavailableError, match=r"no tokenizer\.json"):
        SentenceModel(str(tmp_path))


def test_a_damaged_model_is_refused(tmp_path):
    (tmp_path / "tokenizer.json").write_text("cut o")
    with pytest.raises(ModelUnavailableError, match="cannot be read"):
        SentenceModel(str(tmp_path))


def test_a_model_is_not_fetched_unless_asked_for():
    with pytest.raises(ModelUnavailableError, match="has not been downloaded"):
        SentenceModel("example/never-downloaded")


def test_a_vector_does_not_depend_on_the_rest_of_the_batch():
    model = embedding_model().model
    batch = [f"a fall in bay {number}" for number in range(40)]
    assert np.array_equal(model.embed(batch)[:1], model.embed(batch[:1]))
