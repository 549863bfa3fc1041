"""Editing, splitting and merging terms in the draft."""

import pytest
from django.core.exceptions import ValidationError

import ontology
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy.catalogue import catalogue, draft_catalogue
from pse_reporting.taxonomy.drafting import has_draft, publish_draft
from pse_reporting.taxonomy.editing import (
    add_axis,
    add_term,
    edit_term,
    restore_term,
    retire_term,
    split_term,
)


def test_a_split_keeps_old_events_under_the_old_term(term):
    split_term(curator=OPERATOR, term=term("ST13"), labels=["Over the rails", "While getting up"])
    publish_draft(curator=OPERATOR)
    offered = catalogue().graph["Safety target"].offered_children("ST13")
    assert term("ST13").retired
    assert {child.label for child in offered} == {"Over the rails", "While getting up"}


@pytest.mark.parametrize("labels", [["Alone"], ["Twice", "twice"]])
def test_a_split_needs_two_different_terms(term, labels):
    with pytest.raises(ValidationError, match="at least two"):
        split_term(curator=OPERATOR, term=term("ST13"), labels=labels)


def test_a_cycle_is_refused_with_its_path(term):
    under_its_child = ontology.Term("ST12", "Patient falls", parents=("ST13",))
    with pytest.raises(ValidationError, match=r"ST12.*ST13|ST13.*ST12|Fall from bed"):
        edit_term(curator=OPERATOR, term=term("ST12"), edited=under_its_child)
    assert not has_draft()


def test_a_merge_moves_the_children_and_the_name(term):
    retire_term(curator=OPERATOR, term=term("ST12"), replaced_by=term("ST88"))
    terms = draft_catalogue().graph["Safety target"].terms
    assert terms["ST13"].parents == ("ST88",)
    assert "Patient falls" in terms["ST88"].synonyms


def test_a_term_cannot_be_merged_into_one_under_it(term):
    with pytest.raises(ValidationError, match="which is not under it"):
        retire_term(curator=OPERATOR, term=term("ST12"), replaced_by=term("ST13"))


@pytest.mark.parametrize(
    ("new_term", "message"),
    [
        (ontology.Term("st13", "Something new"), "not in use"),
        (ontology.Term("", "Fall from bed"), "already has a term"),
        (ontology.Term("", "Something new", synonyms=("one; two",)), "cannot contain"),
    ],
)
def test_a_new_term_that_would_be_ambiguous_is_refused(term, new_term, message):
    with pytest.raises(ValidationError, match=message):
        add_term(curator=OPERATOR, axis=term("ST13").axis, term=new_term)


@pytest.mark.parametrize(("name", "message"), [("safety TARGET", "no other axis"), ("Narrative", "heading")])
def test_an_axis_cannot_take_a_name_that_is_in_use(term, name, message):
    with pytest.raises(ValidationError, match=message):
        add_axis(curator=OPERATOR, name=name, kind=ontology.AxisKind.SUBJECT, question="")


def test_an_edit_that_is_undone_leaves_no_draft(term):
    retire_term(curator=OPERATOR, term=term("ST13"))
    restore_term(curator=OPERATOR, term=term("ST13"))
    assert not has_draft()
