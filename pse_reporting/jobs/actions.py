"""The public face of `jobs`: what can be done."""

from pse_reporting.jobs.counters import lock
from pse_reporting.jobs.giving_way import going_first
from pse_reporting.jobs.sent_forms import Sending, UnfinishedError, claim, finish, release

__all__ = ["Sending", "UnfinishedError", "claim", "finish", "going_first", "lock", "release"]
