"""A review's draft timeline, which the worker reads from its reports and from pasted notes."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction

from narrative.timeline import spans_days, timeline
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.jobs import counters
from pse_reporting.matching.text.loaded_models import finder, term_names
from pse_reporting.reviews.models import Account, DraftStep

_ACCOUNTS_A_TURN = 20


def draft_timelines() -> None:
    for account in Account.objects.filter(is_read=False).select_related("event")[:_ACCOUNTS_A_TURN]:
        newest = counters.value(CHANGES)
        steps = list(_steps(Account.objects.get(pk=account.pk)))
        with transaction.atomic():
            if not erasures(newest).exists() and Account.objects.filter(pk=account.pk, is_read=False).update(
                is_read=True
            ):
                DraftStep.objects.bulk_create(steps, 200)


def _steps(account: Account) -> Iterator[DraftStep]:
    text = account.text
    day = None if spans_days(text) else account.day
    steps = timeline(text, finder(), term_names())
    clocks = [step.clock for step in steps if step.clock]
    # An event's date is that of the event, which a night's story reaches after midnight.
    if (
        day
        and account.event
        and clocks
        and clocks[0] > clocks[-1]
        and account.event.occurred_at
        and account.event.occurred_at < clocks[0]
    ):
        day -= timedelta(days=1)
    latest = clocks[0] if clocks else None
    for step in steps:
        if day and step.clock and latest and step.clock < latest:
            day += timedelta(days=1)
        latest, found = step.clock or latest, step.relation
        subject, rest, words = (
            text[slice(*span)] if span else "" for span in (found.subject, found.object, step.span)
        )
        shares_subject = found.subject and found.subject[0] < step.span[0]
        yield DraftStep(
            account=account,
            start=step.span[0],
            words=words,
            text=" ".join(f"{subject}: {words}".split()) if shares_subject else " ".join(words.split()),
            kind=step.kind,
            assertion=step.assertion,
            relation=[subject, found.normalised, rest],
            about=list(step.about),
            day=day,
            clock=step.clock,
            sorts_at=latest,
        )
