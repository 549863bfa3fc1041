"""Scoring old votes again after an upgrade, so that the weights learn from them on today's scales."""

from django.db import transaction

from pse_reporting.jobs import counters
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.index import Index, current_index
from pse_reporting.matching.search.lesson_matching import scores_of_lesson
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.event_readings import readings_are_current

_VOTES_A_TURN = 200


def rescore_votes() -> None:
    """It waits for the readings, since an upgrade has those made again too."""
    waiting = Vote.objects.filter(needs_rescoring=True)
    if not waiting.exists() or not readings_are_current():
        return
    votes = waiting.select_related("event__reading", "report", "lesson").order_by("pk")[:_VOTES_A_TURN]
    index = current_index()
    scores_by_vote = {vote.pk: _scores_now(vote, index) for vote in votes}
    with transaction.atomic():
        counters.advance(VOTES)
        for vote_id, scores in scores_by_vote.items():
            waiting.filter(pk=vote_id).update(scores=scores, needs_rescoring=False)


def _scores_now(vote: Vote, index: Index) -> dict[str, float]:
    """They are empty, and so teach nothing, if the match can no longer be searched for."""
    if vote.report and vote.lesson:
        return scores_of_lesson(vote.report, vote.lesson)
    assert vote.event and vote.match_id
    search = index.cases.search(case_of_event(vote.event), measure=vote.measure)
    matches = search.matches(index.rows_of([vote.match_id]))
    return dict(matches[0].axes) if matches else {}
