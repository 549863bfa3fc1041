"""The worker's learning of the weights from votes."""

from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.feedback.weights import VOTES, relearn


def update_weights() -> None:
    def learn(start: int, end: int) -> int:
        relearn()
        return end

    work_through("weights", lambda: counters.value(VOTES), learn)
