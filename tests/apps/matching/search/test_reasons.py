"""Why two cases match, as a sentence."""

import pytest

from pse_reporting.matching.search.reasons import Reason


def test_a_reason_names_shared_terms_before_shared_ancestors():
    reason = Reason("Safety target", shared_terms=["Insulin", "Night"], shared_ancestors=["Patient falls"])
    assert reason.sentence == "Both involve “Insulin” and “Night”, and come under “Patient falls”."


def test_a_reason_with_no_shared_word_says_so():
    assert Reason("Narrative").sentence == "Both say much the same in other words."


@pytest.mark.parametrize(
    ("sides", "in_words"), [(["query"], "this one"), (["match"], "that one"), (["query", "match"], "both")]
)
def test_a_reason_says_on_which_side_a_term_was_only_suggested(sides, in_words):
    reason = Reason("Safety target", shared_terms=["Insulin"], suggested_for=sides)
    assert reason.sentence == f"Both involve “Insulin” (only suggested for {in_words})."
