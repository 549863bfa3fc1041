"""The text of a timeline source, cut into the words of each proposed step and the words between them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from pse_reporting.reviews.models import DraftStep, Review, TimelineSource


@dataclass(frozen=True)
class Stretch:
    words: str
    step: DraftStep | None = None


def proposed_steps_of(review: Review) -> QuerySet[DraftStep]:
    return DraftStep.objects.filter(account__review=review)


def stretches_of(source: TimelineSource) -> list[Stretch]:
    text = source.text
    stretches = []
    position = 0
    for step in source.steps.order_by("start", "pk"):
        start = step.start
        if not text.startswith(step.words, start):
            start = text.find(step.words, position)  # A redaction has moved them.
        if start >= position:
            stretches.append(Stretch(text[position:start]))
            stretches.append(Stretch(step.words, step))
            position = start + len(step.words)
    stretches.append(Stretch(text[position:]))
    return stretches
