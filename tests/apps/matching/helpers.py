"""Steps that the tests of matching share."""

from pse_reporting.matching.feedback import weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.models import Reading
from pse_reporting.matching.search.similar import Options, ballot_for, similar_to, similar_to_event
from pse_reporting.matching.text.event_mentions import update_mentions
from pse_reporting.scheduler.sweeping import sweep


def ranked(user, event, **options):
    cases = similar_to_event(user, event, Options(**options))
    return [case.event for case in cases.ranked]


def found_by(user, words, **options):
    cases = similar_to(user, words, {}, Options(**options))
    return [case.event for case in cases.ranked]


def vote(voter, event, match, agrees):
    ballot = ballot_for(event, match)
    return vote_on_match(voter=voter, event=event, match=match, agrees=agrees, ballot=ballot)


def teach_the_weights(cast, file):
    """Three people cast 24 votes. They care about the contributing factor, not the ward or the error."""
    query = file("ST13", "CF30", "ET09")
    for _ in range(6):
        same_factor = file("ST13", "CF30", unit=None)
        same_ward = file("ST13", "CF02", "ET09")
        vote(cast.officer, query, same_factor, True)
        vote(cast.officer, query, same_ward, False)
        vote(cast.manager, query, same_ward, False)
        vote(cast.south_officer, same_factor, file("ST13", "CF30", unit=None), True)
    sweep()


def factor_share():
    shares = weights.shares(weights.current_weights(), weights.weighted_axes())
    return shares["Contributing factors"]


def find_mentions(*events):
    Reading.objects.bulk_create([Reading(event=event) for event in events])
    while update_mentions():
        pass
