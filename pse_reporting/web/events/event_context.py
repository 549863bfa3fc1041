"""What an event's page and the triage screen both show."""

from typing import Any

from django.http import Http404
from django.utils.formats import date_format

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Contact, Identity
from pse_reporting.events.queries import contacts_known_to
from pse_reporting.reviews.routes.queries import only_advises, referrals_shown_to
from pse_reporting.reviews.safety_alerts.queries import alerts_like
from pse_reporting.reviews.triage.queries import OpenedEvent, ShownReport, flags_of, open_event
from pse_reporting.web.people.context import people_shown


def opened_or_404(user: User, pk: int) -> OpenedEvent:
    opened = open_event(user, pk)
    if opened is None:
        raise Http404
    return opened


def reports_context(user: User, opened: OpenedEvent) -> dict[str, Any]:
    """The context of `events/reports.html` and `events/flags.html`."""
    scope = opened.scope
    event = opened.event
    shown_reports = opened.shown_reports()
    referrals = referrals_shown_to(user, event) if opened.may_have("referrals") else []
    return {
        "event": event,
        "oversees": scope.oversees(event),
        "only_advises": only_advises(user, scope, event),
        "referrals": referrals,
        "may_hand_back": any(shown.may_hand_back for shown in referrals),
        "reports": [(shown.report, _filing_in_words(shown)) for shown in shown_reports],
        "contacts": _contacts(user, shown_reports),
        "people": people_shown(opened),
        "safety_alerts": alerts_like([event]) if opened.may_have("alert_flags") else [],
        "flags": flags_of(user, event, [shown.report for shown in shown_reports]),
    }


def _contacts(user: User, shown_reports: list[ShownReport]) -> list[Contact]:
    from_the_public = [shown.report for shown in shown_reports if shown.report.told_by]
    if not from_the_public:
        return []
    return list(contacts_known_to(user).filter(report__in=from_the_public))


def _filing_in_words(shown: ShownReport) -> str:
    report = shown.report
    if report.told_by:
        origin = f"From {report.get_told_by_display().lower()}"
    elif shown.reporter_name and report.identity == Identity.CONFIDENTIAL:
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
