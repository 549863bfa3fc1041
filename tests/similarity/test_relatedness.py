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


def test_path_and_lin_follow_the_tree(built):
    assert tuple(scores(built, "W", "H")) == METHODS
    assert [scores(built, "W", code)["path"] for code in "WMHF"] == [1, 1 / 2, 1 / 3, 1 / 4]
    assert scores(built, "W", "H")["lin"] == pytest.approx(math.log(5 / 4) / math.log(5))
    assert scores(built, "W", "F")["lin"] == 0


def test_a_rarely_used_ancestor_counts_for_more():
    def lin(falls):
        counts = {("What", "M"): 10, ("What", "W"): 5, ("What", "H"): 5, ("What", "F"): falls}
        return scores(Relatedness.build(TAXONOMY, [], READER, counts=counts), "W", "H")["lin"]

    assert lin(falls=1000) > lin(falls=1) > 0


def test_reports_relate_terms_on_and_across_axes(built):
    assert scores(built, "W", "H")["default"] > scores(built, "W", "I")["default"]
    warfarin, insulin = (built.between(TAXONOMY, ("What", code), ("Harm", "B")) for code in "WI")
    assert warfarin["default"] > insulin["default"]
    assert warfarin["path"] == warfarin["lin"] == 0


def test_a_retired_term_counts_as_its_replacement_and_is_never_offered(built):
    assert scores(built, "R", "H") == scores(built, "W", "H")
    offered = [code for code, _ in built.like_term("What", "H", 10)]
    assert "W" in offered
    assert not {"R", "H", "B"} & set(offered)


def test_no_model_and_no_reports():
    built = Relatedness.build(TAXONOMY, [], READER, embed=lambda texts: np.zeros((len(texts), 0), np.float32))
    ((code, score),) = built.like_text("What", "Patient falling", READER, 1)
    assert code == "F"
    assert score > NEAR_DUPLICATE
    assert built.like_text("What", "Falls of roof tiles", READER, 1)[0][1] < NEAR_DUPLICATE
    assert built.like_text("What", "", READER, 1) == []


def test_terms_added_since_the_build():
    built = Relatedness.from_bytes(Relatedness.build({}, [], READER).to_bytes())
    assert scores(built, "W", "H") == dict.fromkeys(METHODS, 0) | {"path": 1 / 3}
    assert built.like_term("What", "W", 3) == built.like_text("What", "Warfarin", READER, 3) == []


def test_storage_keeps_the_scores_and_nothing_of_a_single_report():
    built = Relatedness.build(TAXONOMY, [*CORPUS, "Zebedee took warfarin"], READER)
    stored = Relatedness.from_bytes(built.to_bytes())
    assert scores(stored, "W", "H") == scores(built, "W", "H")
    assert stored.like_text("What", "bruising", READER, 3) == built.like_text("What", "bruising", READER, 3)
    assert b"bruis" not in built.to_bytes()
    assert word_hash("Zebedee") not in stored.words.words


def test_the_model_knows_words_that_the_site_has_not_used(built):
    reader = Reader(Dictionary([]), embedding_model())
    modelled = Relatedness.build(TAXONOMY, CORPUS, reader)
    assert modelled.like_text("What", "Tripped and tumbled", reader, 1)[0][0] == "F"
    assert all(0 < score < 1 for score in scores(modelled, "W", "H").values())
    # The model can come or go between a build and a question.
    assert modelled.like_text("What", "falls", READER, 1) == built.like_text("What", "falls", reader, 1)
