"""The demo's simulated votes on similar events."""

import random

from pse_reporting.accounts.models import User
from pse_reporting.demo.people import Cast
from pse_reporting.demo.sources import days_ago
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.search.similar import Options, similar_to_event

_ROUNDS = 3
_FEWEST_DAYS_OLD = 60  # newer reports may have no tags


def vote_on_similar_events(cast: Cast, chance: random.Random) -> None:
    for _ in range(_ROUNDS):
        for voter in (cast.officer, cast.manager):
            old_events = visible_to(voter).filter(day__lt=days_ago(_FEWEST_DAYS_OLD)).order_by("pk")
            _vote_on_matches_of(chance.choice(list(old_events)), voter)
            update_weights()


def _vote_on_matches_of(event: Event, voter: User) -> None:
    """The voter agrees where the two events share a confirmed term for what went wrong."""
    cases = similar_to_event(voter, event, Options())
    every_second_case = cases.ranked[::2]
    for case in [*every_second_case, *cases.further_down]:
        reasons = [reason for reason in case.reasons if reason.axis == "Safety target"]
        agrees = any(reason.shared_terms and not reason.suggested_for for reason in reasons)
        vote_on_match(voter=voter, event=event, match=case.event, agrees=agrees, ballot=case.ballot)
