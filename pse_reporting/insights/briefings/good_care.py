"""The good care that a huddle hears. It is in none of the huddle's counts."""

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event, Kind
from pse_reporting.events.selection import Selection
from pse_reporting.insights.briefings.narrowings import SharedWithUnit
from pse_reporting.insights.periods import Period
from pse_reporting.limits import EVENTS_A_BRIEFING


def good_care_to_share(user: User, unit: Unit, week: Period) -> QuerySet[Event]:
    """What was read or passed on in the week, however long it had waited for that."""
    good_care = Selection(kinds=(Kind.GOOD_CARE,)).narrowed(SharedWithUnit(unit)).events_for(user)
    is_news = Q(triaged_on__gte=week.since) | Q(thanks__passed_on__gte=week.since)
    is_in_doubt = Q(awaits_officer=True) | Q(safeguarding_concern=True)
    shared = good_care.filter(is_news).exclude(is_in_doubt).exclude(thanks__in_huddle=False)
    return newest_first(with_details(shared)).select_related("thanks__passed_on_by")[:EVENTS_A_BRIEFING]
