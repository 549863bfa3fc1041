"""Events that are old enough for retention to delete."""

from datetime import timedelta

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event
from pse_reporting.privacy.models import Retention

A_YEAR = Retention(years=1, serious_years=1)


def close_long_ago():
    Event.objects.update(status="closed", closed_on=today() - timedelta(days=400))
