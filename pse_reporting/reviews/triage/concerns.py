"""Raising a safeguarding concern on an event that was filed without one, and what grounds it has."""

from narrative.safeguarding import safeguarding_words
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Event, Message, Report
from pse_reporting.events.routes.marks import has_safeguarding_term
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.marked_terms import marked_terms_of


def raise_concern(event: Event) -> None:
    with changing(event, by=None):
        event.safeguarding_concern = True
        event.awaits_officer = True
        event.save(update_fields=["safeguarding_concern", "awaits_officer"])
        alerts.tell_of_concern(event)


def has_grounds_for_concern(event: Event) -> bool:
    """Whether it would be flagged by itself, or by a report that is linked to it now."""
    if has_words_of_concern(event) or event.duplicates.filter(safeguarding_concern=True).exists():
        return True
    return has_safeguarding_term(marked_terms_of(event, read_afresh=False))


def has_words_of_concern(event: Event) -> bool:
    return any(safeguarding_words(text) for text in _reporters_texts(event))


def _reporters_texts(event: Event) -> list[str]:
    """What was written to the officers alone is left out, since managers see the flag."""
    reports = Report.objects.filter(event__in=counted_together(event))
    texts = [f"{report.narrative} {report.immediate_action}" for report in reports]
    additions = Message.objects.filter(
        report__in=reports, kind=Message.Kind.FROM_REPORTER, officers_only=False
    )
    return [*texts, *additions.values_list("text", flat=True)]
