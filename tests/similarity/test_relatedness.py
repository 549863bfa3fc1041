import math

import numpy as np
import pytest

from narrative import Dictionary, Reader
from narrative.words import word_hash
from ontology import Axis, Term
from similarity.relatedness import METHODS, NEAR_DUPLICATE, Relatedness
from tests.support import embedding_model

READER = Reader(Dictionary([]))
TERMS = [
    Term("M", "Medicines"),
    Term("W", "Warfarin", ("M",)),
    Term("H", "Heparin", ("M",)),
    Term("I", "Insulin", ("M",)),
    Term("F", "Patient falls"),
    Term("R", "Coumarins", ("M",), retired=True, replaced_by="W"),
]
TAXONOMY = {"What": Axis("What", TERMS), "Harm": Axis("Harm", [Term("B", "Bleeding")])}
CORPUS = 3 * [
    "Warfarin overdose caused bleeding and bruising",
    "Heparin overdose caused bleeding and bruising",
    "Insulin omitted so glucose rose overnight",
]


@pytest.fixture(scope="module")
def built():
    return Relatedness.build(TAXONOMY, CORPUS, READER)


def scores(built, first, second):
    return built.between(TAXONOMY, ("What", first), ("What", second))


def test_two_terms_get_a_score_by_every_method(built):
    assert tuple(scores(built, "W", "H")) == METHODS


def test_path_follows_the_tree(built):
    assert [scores(built, "W", code)["path"] for code in "WMHF"] == [1, 1 / 2, 1 / 3, 1 / 4]


def test_lin_follows_the_tree(built):
    assert scores(built, "W", "H")["lin"] == pytest.approx(math.log(5 / 4) / math.log(5))
    assert scores(built, "W", "F")["lin"] == 0


def test_a_rarely_used_ancestor_counts_for_more():
    def lin(falls):
        counts = {("What", "M"): 10, ("What", "W"): 5, ("What", "H"): 5, ("What", "F"): falls}
        return scores(Relatedness.build(TAXONOMY, [], READER, counts=counts), "W", "H")["lin"]

    assert lin(falls=1000) > lin(falls=1) > 0


def test_reports_relate_terms_on_one_axis(built):
    assert scores(built, "W", "H")["default"] > scores(built, "W", "I")["default"]


def scores_with_bleeding(built, code):
    return built.between(TAXONOMY, ("What", code), ("Harm", "B"))


def test_reports_relate_terms_across_axes(built):
    assert scores_with_bleeding(built, "W")["default"] > scores_with_bleeding(built, "I")["default"]


def test_path_and_lin_are_zero_across_axes(built):
    warfarin = scores_with_bleeding(built, "W")
    assert warfarin["path"] == warfarin["lin"] == 0


def test_a_retired_term_counts_as_its_replacement(built):
    assert scores(built, "R", "H") == scores(built, "W", "H")


def test_only_other_current_terms_of_the_axis_are_offered(built):
    offered = [code for code, _ in built.like_term("What", "H", 10)]
    assert "W" in offered
    assert not {"R", "H", "B"} & set(offered)


@pytest.fixture(scope="module")
def from_names_alone():
    """It has no model and no reports."""
    return Relatedness.build(TAXONOMY, [], READER, embed=lambda texts: np.zeros((len(texts), 0), np.float32))


def test_names_alone_find_a_near_duplicate(from_names_alone):
    ((code, score),) = from_names_alone.like_text("What", "Patient falling", READER, 1)
    assert code == "F"
    assert score > NEAR_DUPLICATE


def test_unknown_words_count_against_a_near_duplicate(from_names_alone):
    ((_, score),) = from_names_alone.like_text("What", "Falls of roof tiles", READER, 1)
    assert score < NEAR_DUPLICATE


def test_an_empty_label_is_like_nothing(from_names_alone):
    assert from_names_alone.like_text("What", "", READER, 1) == []


@pytest.fixture(scope="module")
def built_before_any_term():
    return Relatedness.from_bytes(Relatedness.build({}, [], READER).to_bytes())


def test_terms_added_since_the_build_have_only_their_path(built_before_any_term):
    assert scores(built_before_any_term, "W", "H") == dict.fromkeys(METHODS, 0) | {"path": 1 / 3}


def test_terms_added_since_the_build_are_not_offered(built_before_any_term):
    assert built_before_any_term.like_term("What", "W", 3) == []
    assert built_before_any_term.like_text("What", "Warfarin", READER, 3) == []


@pytest.fixture(scope="module")
def with_a_name():
    return Relatedness.build(TAXONOMY, [*CORPUS, "Zebedee took warfarin"], READER)


def test_storage_keeps_the_scores(with_a_name):
    stored = Relatedness.from_bytes(with_a_name.to_bytes())
    like_bruising = with_a_name.like_text("What", "bruising", READER, 3)
    assert scores(stored, "W", "H") == scores(with_a_name, "W", "H")
    assert stored.like_text("What", "bruising", READER, 3) == like_bruising


def test_storage_has_no_word_in_clear(with_a_name):
    assert b"bruis" not in with_a_name.to_bytes()


def test_storage_has_nothing_of_a_single_report(with_a_name):
    stored = Relatedness.from_bytes(with_a_name.to_bytes())
    assert word_hash("Zebedee") not in stored.words.words


@pytest.fixture(scope="module")
def reader_with_model():
    return Reader(Dictionary([]), embedding_model())


@pytest.fixture(scope="module")
def modelled(reader_with_model):
    return Relatedness.build(TAXONOMY, CORPUS, reader_with_model)


def test_the_model_knows_words_that_the_site_has_not_used(modelled, reader_with_model):
    ((code, _),) = modelled.like_text("What", "Tripped and tumbled", reader_with_model, 1)
    assert code == "F"


def test_with_the_model_every_method_finds_two_medicines_partly_alike(modelled):
    assert all(0 < score < 1 for score in scores(modelled, "W", "H").values())


def test_the_model_can_come_or_go_between_a_build_and_a_question(built, modelled, reader_with_model):
    after_it_went = modelled.like_text("What", "falls", READER, 1)
    after_it_came = built.like_text("What", "falls", reader_with_model, 1)
    assert after_it_went == after_it_came
