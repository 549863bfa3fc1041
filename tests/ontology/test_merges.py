"""Merges in small random graphs, and their undoing."""

import random

import pytest

from ontology.graph import Axis, TaxonomyError, Term
from ontology.merges import merged, unmerged, with_children_of_merged_terms_moved

CODES = "abcdefgh"


def random_axis(chance):
    terms = []
    for position, code in enumerate(CODES):
        parents = chance.sample(CODES[:position], min(position, chance.randint(0, 2)))
        terms.append(Term(code, code.upper(), tuple(parents)))
    return Axis("Letters", terms)


def after_a_random_step(axis, history, chance):
    """Undoes the merge of a random term, or merges it where that is allowed."""
    code, into = chance.sample(CODES, 2)
    if axis.terms[code].replaced_by:
        return undone_where_possible(axis, code, history)
    if axis.terms[into].replaced_by or code in axis.ancestors(into):
        return axis
    return merged(axis, code, into=into)


def undone_where_possible(axis, code, history):
    """A later merge can stand in the way, and must then be undone first."""
    try:
        return unmerged(axis, code, history=history)
    except TaxonomyError:
        return axis


def meaning(axis):
    return {code: (axis.ancestors(code), term.synonyms) for code, term in axis.terms.items()}


@pytest.mark.parametrize("seed", range(3))
def test_merges_that_are_undone_in_any_order_leave_every_term_as_it_was(seed):
    chance = random.Random(seed)
    for _ in range(50):
        original = random_axis(chance)
        axis = original
        history = []
        for _ in range(6):
            history.append(axis.terms)
            axis = after_a_random_step(axis, history, chance)
        for code in chance.sample(CODES, len(CODES)) * 3:
            history.append(axis.terms)
            if axis.terms[code].replaced_by:
                axis = undone_where_possible(axis, code, history)
        assert meaning(axis) == meaning(original)


def test_a_replacement_that_is_under_the_merged_term_is_not_put_under_itself():
    terms = [Term("a", "A", retired=True, replaced_by="b"), Term("b", "B", ("a",)), Term("c", "C", ("a",))]
    axis = with_children_of_merged_terms_moved(Axis("Letters", terms))
    assert axis.descendants("b") == {"a", "b", "c"}
