import shutil
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from narrative import Dictionary, Embedder, Reader
from narrative.dictionary import read_entries, starter_entries
from narrative.embedding import ModelUnavailableError
from narrative.words import hashes
from ontology.tables import TableError
from tests.support import MODEL, embedding_model

WARD = Dictionary(starter_entries())


def plain(text, dictionary=WARD):
    return " ".join(word.plain for word in dictionary.read(text)).lower()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Pt NBM", "patient nil by mouth"),
        ("CLEXANE", "enoxaparin anticoagulant"),
        ("warfrin", "warfarin"),
        ("novorapd", "insulin"),
        ("NEWS of 7", "warning score"),
    ],
)
def test_ward_writing_is_read_in_plain_words(written, meant):
    assert meant in plain(written)


def test_ordinary_words_are_left_alone():
    assert plain("good news about the insulation") == "good news about the insulation"


def test_a_formulary_gives_brands_and_classes():
    entries = read_entries(
        b"Our formulary\nDrug name;Class;Brand names\nZorbamycin 10mg tablets;Antibiotic;Zorbex, Zorb Forte\n"
    )
    assert (
        plain("zorb forte, ZORBAMICIN", Dictionary(entries))
        == "zorb forte zorbamycin antibiotic zorbamycin antibiotic"
    )
    with pytest.raises(TableError, match="Row 2, column “kind”"):
        read_entries(b"written,means,kind\na,b,colour\n")


def test_the_end_of_a_long_report_counts_as_much_as_its_start():
    reader, filler = Reader(WARD, embedding_model()), "the ward round went on as usual " * 300
    ending = " The infusion pump overdosed the patient with morphine." * 40
    longer, topic = reader.read(filler + ending), reader.read("opioid overdose from a pump")
    assert longer.vector @ topic.vector > reader.read(filler).vector @ topic.vector + 0.1
    assert set(hashes("morphine")) <= set(longer.words.tolist())


@pytest.mark.parametrize("text", ["", "患者从床上摔下来了", "Пациент упал с кровати ночью"])  # noqa: RUF001
def test_a_text_that_the_model_cannot_read_has_words_but_no_embedding(text):
    passage = Reader(WARD, embedding_model()).read(text)
    assert not passage.vector.any()
    assert bool(len(passage.words)) == bool(text)


def test_the_model_can_be_a_folder(tmp_path):
    fetched = embedding_model()
    with pytest.raises(ModelUnavailableError, match=r"no tokenizer\.json"):
        Embedder(str(tmp_path))
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(hf_hub_download(MODEL, name, local_files_only=True), tmp_path / Path(name).name)
    assert np.array_equal(Embedder(str(tmp_path)).embed(["a fall"]), fetched.embed(["a fall"]))
