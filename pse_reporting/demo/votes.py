"""The demo's simulated votes on similar events."""

import random
from datetime import timedelta

from pse_reporting.accounts.models import User, today
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.search.similar import Options, similar_to_event


def _vote(voters: list[User], chance: random.Random) -> None:
    """Simulated votes: agreement where two events share a term for what went wrong."""
    for voter in voters * 3:
        event = chance.choice(
            list(visible_to(voter).filter(day__lt=today() - timedelta(days=60)).order_by("pk"))
        )
        cases = similar_to_event(voter, event, Options())
        for case in cases.ranked[::2] + cases.further_down:
            agrees = any(
                r.shared_terms and not r.suggested_for for r in case.reasons if r.axis == "Safety target"
            )
            vote_on_match(voter=voter, event=event, match=case.event, agrees=agrees, ballot=case.ballot)
        update_weights()
