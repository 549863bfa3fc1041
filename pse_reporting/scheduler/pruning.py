"""Deleting, once a day, the rows that have done their work."""

from django.contrib.sessions.backends.db import SessionStore

from pse_reporting.accounts.models import today
from pse_reporting.events.jobs import prune_changes, prune_finished_visits
from pse_reporting.exchange.imports.jobs import prune_uploads
from pse_reporting.jobs.leases import done, work_through
from pse_reporting.matching.text.jobs import stored_suggester
from pse_reporting.notices.jobs import prune_notices
from pse_reporting.reviews.safety_alerts.jobs import FLAGGING

# The jobs that read every change row. A test fails if the sweep has another.
CHANGE_FOLLOWERS = ("alerting", "routing", "readings", "neighbours", "safeguarding", FLAGGING)


def prune_old_rows() -> None:
    work_through("pruning", lambda: today().toordinal(), _prune)


def _prune(last_day: int, day: int) -> int:
    SessionStore.clear_expired()
    prune_notices()
    prune_uploads()
    prune_finished_visits()
    prune_changes(followed_through=_followed_by_all())
    return day


def _followed_by_all() -> int:
    """The number of the newest change that the suggester and every follower have read."""
    suggester = stored_suggester()
    trained_through = suggester.through if suggester else 0
    followed_through = [done(follower) for follower in CHANGE_FOLLOWERS]
    return min(trained_through, *followed_through)
