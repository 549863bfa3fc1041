"""What an event's page and the triage screen both show."""

from typing import Any

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Report
from pse_reporting.events.queries import reporter_name, scope_of, visible_to, with_conversation
from pse_reporting.reviews.corrective_actions.queries import actions_visible_to, recurrences
from pse_reporting.reviews.triage.queries import awaits_acknowledgement, likely_duplicates


def reports_context(user: User, event: Event) -> dict[str, Any]:
    """The event's reports, with those linked to it, and whatever should catch the eye."""
    scope = scope_of(user)
    oversees = scope.oversees(event)
    linked = visible_to(user, uncounted=True).filter(duplicate_of=event)
    reports = with_conversation(Report.objects.filter(event__in=[event, *linked]), scope)
    own_first = sorted(reports, key=lambda report: report.event_id != event.pk)
    recurs_despite = recurrences(user, [event])[event.pk]
    return {
        "event": event,
        "reports": [(report, reporter_name(scope, report)) for report in own_first],
        "oversees": oversees,
        "sees_counted_event": scope.sees(event.counted_as),
        "alert_is_waiting": oversees and awaits_acknowledgement(event),
        "recurs_despite": recurs_despite,
        "actions_within_reach": actions_visible_to(user).filter(pk__in=[each.pk for each in recurs_despite]),
        "duplicates": likely_duplicates(user, event) if oversees and event.is_open else [],
    }
