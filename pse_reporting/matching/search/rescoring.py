"""Scoring votes from before an upgrade, or from a study, so that the weights learn on today's scales."""

from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import carrying_on, failed_items, try_again
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.index import Index, current_index
from pse_reporting.matching.search.lesson_matching import scores_of_lesson
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.event_readings import readings_are_current

_JOB = "scoring a vote"
_VOTES_A_TURN = 200


def rescore_votes() -> None:
    untried = Vote.objects.filter(needs_rescoring=True).exclude(pk__in=failed_items(_JOB))
    _rescore(list(untried.order_by("pk").values_list("pk", flat=True)[:_VOTES_A_TURN]))
    try_again(_JOB, do_items=_rescore)


def _rescore(vote_ids: list[int]) -> None:
    """It waits for the readings, since an upgrade has those made again too."""
    if not vote_ids or not readings_are_current():
        return
    index = current_index()
    for vote_id in vote_ids:
        with carrying_on(_JOB, vote_id):
            waiting = Vote.objects.filter(pk=vote_id, needs_rescoring=True)
            vote = waiting.select_related("event__reading", "report", "lesson").first()
            if vote:
                scores = _scores_now(vote, index)
                counters.advance(VOTES)
                waiting.update(scores=scores, needs_rescoring=False)


def _scores_now(vote: Vote, index: Index) -> dict[str, float]:
    """They are empty, and so teach nothing, if the match can no longer be searched for."""
    if vote.report and vote.lesson:
        return scores_of_lesson(vote.report, vote.lesson)
    assert vote.event and vote.match_id
    search = index.cases.search(case_of_event(vote.event), measure=vote.measure)
    matches = search.matches(index.rows_of([vote.match_id]))
    return dict(matches[0].axes) if matches else {}
