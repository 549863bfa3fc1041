"""Votes from before an upgrade are scored again, and only then learned from."""

import pytest

from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Event
from pse_reporting.jobs.models import Failure, Job
from pse_reporting.matching.feedback.ballots import Ballot
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import adopt_verdict, vote_on_lesson
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.lesson_matching import answer_to
from pse_reporting.matching.search.rescoring import rescore_votes
from pse_reporting.matching.text.event_readings import finish_readings
from similarity.measures import DEFAULT_MEASURE
from tests.apps.matching.helpers import vote

OLD_SCORES = {"Error type": 0.9}


@pytest.fixture
def old_vote(cast, file):
    cast_vote = vote(cast.officer, file("ST13"), file("ST13"), True)
    Vote.objects.update(scores=OLD_SCORES, needs_rescoring=True)
    return cast_vote


def test_an_old_vote_teaches_nothing_until_the_readings_are_made(old_vote):
    rescore_votes()
    update_weights()
    assert current_weights().votes == 0


def test_an_old_vote_is_scored_again_and_learned_from(old_vote):
    finish_readings()
    rescore_votes()
    update_weights()

    old_vote.refresh_from_db()
    assert old_vote.scores["Safety target"] == 1
    assert "Error type" not in old_vote.scores
    assert current_weights().votes == 1


def test_an_old_vote_on_a_lesson_gets_the_scores_that_its_receipt_would_record(file, publish):
    lesson = publish("ST13")
    report = file("ST13", narrative="He fell").report
    finish_readings()
    [shown] = answer_to(report).lessons
    vote_on_lesson(report=report, lesson=lesson, agrees=True, ballot=shown.ballot)
    recorded = Vote.objects.get().scores
    Vote.objects.update(scores=OLD_SCORES, needs_rescoring=True)

    rescore_votes()

    assert Vote.objects.get().scores == recorded


def test_an_old_vote_on_a_match_that_has_left_the_index_does_not_stop_the_job(old_vote):
    Event.objects.filter(pk=old_vote.match_id).update(duplicate_of=old_vote.event)
    record_change(old_vote.match_id)
    finish_readings()

    rescore_votes()

    assert Vote.objects.values_list("scores", "needs_rescoring").get() == ({}, False)


def test_an_old_vote_on_an_event_with_nothing_to_match_on_does_not_stop_the_job(old_vote, file):
    Vote.objects.update(event=file(narrative="?", unit=None))
    finish_readings()

    rescore_votes()

    assert Vote.objects.values_list("scores", "needs_rescoring").get() == ({}, False)


def test_a_vote_that_fails_holds_up_no_other_and_is_tried_again(old_vote, cast, file):
    vote(cast.officer, file("ST13"), file("ST13"), True)
    Vote.objects.update(needs_rescoring=True)
    Vote.objects.filter(pk=old_vote.pk).update(measure="no such measure")
    finish_readings()

    rescore_votes()
    assert Vote.objects.get(needs_rescoring=True) == old_vote

    Vote.objects.update(measure=DEFAULT_MEASURE)
    Job.objects.filter(name__endswith=" again").delete()  # as when the next minute has begun
    rescore_votes()
    assert not Vote.objects.filter(needs_rescoring=True).exists()
    assert not Failure.objects.exists()


def test_a_verdict_from_an_old_study_gets_todays_scores(cast, file):
    shown = Ballot(DEFAULT_MEASURE, OLD_SCORES)
    adopt_verdict(voter=cast.officer, event=file("ST13"), match=file("ST13"), agrees=True, shown=shown)
    finish_readings()

    rescore_votes()

    assert Vote.objects.get().scores["Safety target"] == 1
