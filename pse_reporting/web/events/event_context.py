"""What an event's page and the triage screen both show."""

from typing import Any

from django.utils.formats import date_format

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Identity
from pse_reporting.events.queries import ShownReport, reports_shown_to, scope_of
from pse_reporting.reviews.triage.queries import flags_of


def reports_context(user: User, event: Event) -> dict[str, Any]:
    """The context of `events/reports.html` and `events/flags.html`."""
    return {
        "event": event,
        "oversees": scope_of(user).oversees(event),
        "reports": [(shown.report, _filing_in_words(shown)) for shown in reports_shown_to(user, event)],
        "flags": flags_of(user, event),
    }


def _filing_in_words(shown: ShownReport) -> str:
    report = shown.report
    if shown.reporter_name and report.identity == Identity.CONFIDENTIAL:
        origin = f"Reported by {shown.reporter_name}, in confidence"
    elif shown.reporter_name:
        origin = f"Reported by {shown.reporter_name}"
    elif report.identity:
        origin = f"{report.get_identity_display()} report"
    else:
        origin = "Imported"
    if report.filed_on:
        return f"{origin}, filed {date_format(report.filed_on, 'j M Y')}."
    return f"{origin}."
