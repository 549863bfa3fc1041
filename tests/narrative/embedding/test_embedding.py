"""Vectors from the word table. The sentences are model-written, and are in no starter example."""

import numpy as np
import pytest

from narrative import Dictionary, Embedder, Reader
from narrative.dictionary import starter_entries
from narrative.embedding.sentence_model import SentenceModel
from tests.support import MODEL, embedding_model


@pytest.fixture(scope="module")
def reader():
    return Reader(Dictionary(starter_entries()), embedding_model())


def test_the_same_failure_in_other_words_is_nearer_than_the_same_topic(reader):
    query = reader.read("Novorapid given at 12 and then her lunch never came up, BM 2.9")
    same_failure = reader.read("Had his mealtime lispro but the tray was held for a scan, and he went hypo")
    same_topic = reader.read("Novorapid pen found in the fridge with another patient's label on it")
    assert query.vector @ same_failure.vector > query.vector @ same_topic.vector


@pytest.mark.parametrize("text", ["", " ... ", "the and of", "Пациент упал ночью", "x" * 10_000])
def test_a_text_with_no_known_meaning_gets_zeros(text):
    assert not embedding_model().embed([text]).any()


def test_a_word_that_is_in_no_starter_text_has_a_meaning_from_its_pieces():
    (vector,) = embedding_model().embed(["unphotographable"])
    assert np.linalg.norm(vector) == pytest.approx(1)


def test_once_its_tables_are_kept_an_embedder_never_runs_the_sentence_model(monkeypatch):
    expected = embedding_model().embed(["a fall from bed"])
    monkeypatch.delattr(SentenceModel, "_run")
    assert np.array_equal(Embedder(MODEL).embed(["a fall from bed"]), expected)
