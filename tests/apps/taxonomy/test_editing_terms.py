"""Editing, splitting and merging terms in the draft."""

import pytest
from django.core.exceptions import ValidationError

import ontology
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy import drafting
from pse_reporting.taxonomy.catalogue import catalogue


def test_a_split_keeps_old_events_under_the_old_term(term):
    drafting.split_term(curator=OPERATOR, term=term("ST13"), labels=["Over the rails", "While getting up"])
    drafting.publish_draft(curator=OPERATOR)
    offered = catalogue().graph["Safety target"].offered_children("ST13")
    assert term("ST13").retired and {each.label for each in offered} == {"Over the rails", "While getting up"}


def test_a_cycle_is_refused_with_its_path(term):
    with pytest.raises(ValidationError, match=r"ST12.*ST13|ST13.*ST12|Fall from bed"):
        drafting.edit_term(
            curator=OPERATOR, term=term("ST12"), edited=ontology.Term("ST12", "Patient falls", ("ST13",))
        )
    assert not drafting.has_draft()
