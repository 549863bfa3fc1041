"""What a vote does to the voter's own list, and what it keeps."""

from types import SimpleNamespace

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.events.tagging import retag_event
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.similar import Options, ballot_for, similar_to_event
from tests.apps.matching.helpers import ranked, vote


@pytest.fixture
def falls(file):
    """A query, with a weak and a strong match."""
    return SimpleNamespace(query=file("ST13"), weak=file("ST14"), strong=file("ST13"))


def test_agreeing_pins_a_case_to_the_top(cast, falls):
    vote(cast.officer, falls.query, falls.weak, True)
    assert ranked(cast.officer, falls.query) == [falls.weak, falls.strong]


def test_disagreeing_rules_a_case_out_for_the_voter_alone(cast, falls):
    vote(cast.officer, falls.query, falls.weak, True)
    vote(cast.officer, falls.query, falls.strong, False)
    assert ranked(cast.officer, falls.query) == [falls.weak]
    assert ranked(cast.manager, falls.query) == [falls.strong, falls.weak]


def test_votes_can_be_undone(cast, falls):
    vote(cast.officer, falls.query, falls.weak, True)
    vote(cast.officer, falls.query, falls.strong, False)
    vote(cast.officer, falls.query, falls.strong, None)
    vote(cast.officer, falls.query, falls.weak, None)
    assert ranked(cast.officer, falls.query) == [falls.strong, falls.weak]


def test_a_person_has_one_vote_a_pair_from_either_side(cast, file):
    first = file("ST13")
    second = file("ST13")
    vote(cast.officer, first, second, True)
    vote(cast.officer, second, first, False)
    assert [stored.agrees for stored in Vote.objects.all()] == [False]
    assert ranked(cast.officer, first) == []


def test_a_vote_keeps_the_scores_that_were_shown(cast, file, term):
    query = file("ST13")
    match = file("ST14")
    file("ST19")
    [shown] = similar_to_event(cast.officer, query, Options(measure="nto")).ranked
    retag_event(user=cast.officer, event=match, add=[term("ST13")])

    kept = vote_on_match(voter=cast.officer, event=query, match=match, agrees=True, ballot=shown.ballot)

    assert kept.measure == "nto"
    assert kept.scores["Safety target"] == 0.5


def test_a_ballot_is_good_for_one_pair_only(cast, falls):
    ballot = ballot_for(falls.query, falls.weak)
    with pytest.raises(ValidationError):
        vote_on_match(voter=cast.officer, event=falls.query, match=falls.strong, agrees=True, ballot=ballot)


def test_an_event_cannot_be_compared_with_itself(cast, falls):
    with pytest.raises(ValidationError, match="itself"):
        vote(cast.officer, falls.query, falls.query, True)


def test_nobody_votes_on_an_event_that_they_cannot_see(cast, falls):
    with pytest.raises(PermissionDenied):
        vote(cast.south_officer, falls.query, falls.weak, True)
