"""The worker's proposals for a review's timeline, from its reports and from pasted notes."""

from datetime import date, time, timedelta

from django.db import transaction

from narrative.timeline import Step, spans_days, timeline
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.jobs import counters
from pse_reporting.matching.text.loaded_models import finder, term_names
from pse_reporting.reviews.models import DraftStep, TimelineSource

_SOURCES_A_TURN = 20
_STEPS_AN_INSERT = 200
_ONE_DAY = timedelta(days=1)


def draft_timelines() -> None:
    waiting = TimelineSource.objects.filter(is_read=False)
    for source_id in waiting.values_list("pk", flat=True)[:_SOURCES_A_TURN]:
        # The text is loaded after this number is noted, so that no redaction can slip between them.
        newest_change = counters.value(CHANGES)
        steps = _proposed_steps(TimelineSource.objects.get(pk=source_id))
        with transaction.atomic():
            if erasures(newest_change).exists():
                continue  # The steps may hold erased words, so they are made again on the next turn.
            is_first_to_finish = waiting.filter(pk=source_id).update(is_read=True)
            if is_first_to_finish:
                DraftStep.objects.bulk_create(steps, batch_size=_STEPS_AN_INSERT)


def _proposed_steps(source: TimelineSource) -> list[DraftStep]:
    text = source.text
    steps = timeline(text, finder(), term_names())
    clocks = [step.clock for step in steps if step.clock]
    day = None if spans_days(text) else _first_day(source, clocks)
    latest_clock = clocks[0] if clocks else None

    proposed = []
    for step in steps:
        has_passed_midnight = step.clock and latest_clock and step.clock < latest_clock
        if day and has_passed_midnight:
            day += _ONE_DAY
        latest_clock = step.clock or latest_clock
        subject = _words_at(text, step.relation.subject)
        proposed.append(
            DraftStep(
                account=source,
                start=step.span[0],
                words=_words_at(text, step.span),
                text=_with_its_subject(text, step),
                kind=step.kind,
                assertion=step.assertion,
                relation=[subject, step.relation.normalised, _words_at(text, step.relation.object)],
                about=list(step.about),
                day=day,
                clock=step.clock,
                sorts_at=latest_clock,
            )
        )
    return proposed


def _first_day(source: TimelineSource, clocks: list[time]) -> date | None:
    """The story of an event that happened after midnight may begin on the evening before."""
    occurred_at = source.event.occurred_at if source.event else None
    if not (source.day and occurred_at and clocks):
        return source.day
    passes_midnight = clocks[-1] < clocks[0]
    if passes_midnight and occurred_at < clocks[0]:
        return source.day - _ONE_DAY
    return source.day


def _with_its_subject(text: str, step: Step) -> str:
    """The step's words on one line, after their subject if an earlier step has that."""
    words = _words_at(text, step.span)
    subject = step.relation.subject
    subject_words = _words_at(text, subject)
    # A bare time or number can be taken for a subject, and would only mislead.
    if subject and subject[0] < step.span[0] and any(letter.isalpha() for letter in subject_words):
        words = f"{subject_words}: {words}"
    return " ".join(words.split())


def _words_at(text: str, span: tuple[int, int] | None) -> str:
    if not span:
        return ""
    start, end = span
    return text[start:end]
