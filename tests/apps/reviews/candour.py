"""A short way to record a stage of candour."""

from pse_reporting.accounts.models import today
from pse_reporting.reviews.duties.recording_candour import record_stage


def told(user, stage, **changes):
    record = {"done_on": today(), "by_whom": "Dr Ito", "to_whom": "her son", **changes}
    record_stage(user=user, stage=stage, outcome="done", **record)
