"""The drugs, devices and conditions in events: correcting them, and counting by them."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet

from narrative.assertions import Assertion
from narrative.gazetteer import Gazetteer, singular
from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import require_oversight
from pse_reporting.jobs import counters
from pse_reporting.matching.models import Mention

CORRECTIONS = "corrections"


def counted_mentions() -> QuerySet[Mention]:
    """Not those that an officer rejected, nor what a report denies or only recalls."""
    return Mention.objects.exclude(verdict=False).filter(
        assertion__in=[Assertion.AFFIRMED, Assertion.HYPOTHETICAL]
    )


def commonest_mentions(events: QuerySet[Event], most: int = 12) -> list[tuple[str, str, int]]:
    counted = (
        counted_mentions()
        .filter(event__in=events)
        .values_list("name")
        .annotate(Min("kind"), events=Count("pk"))
    )
    return list(counted.order_by("-events", "name")[:most])


@transaction.atomic
def judge_mention(*, officer: User, mention: Mention, verdict: bool | None) -> None:
    require_oversight(officer, mention.event)
    mention.verdict = verdict
    mention.save()
    said = {True: "Confirmed", False: "Rejected", None: "Took back the verdict on"}[verdict]
    audit.record(
        officer, "mention.judged", mention.event, detail=f"{said} the {mention.kind} “{mention.name}”."
    )
    counters.advance(CORRECTIONS)


@transaction.atomic
def add_mention(*, officer: User, event: Event, words: str, kind: str) -> Mention:
    """As present, which also corrects one that was wrongly read as denied or past."""
    require_oversight(officer, event)
    text, name = event.narrative, " ".join(words.lower().split())
    span, _ = next(Gazetteer([(words, kind)], singular).find(text), (None, None))
    if span is None:
        raise ValidationError({"words": "Give up to eight words, as they stand in the report."})
    mention = event.mentions.filter(Q(name=name) | Q(words__iexact=name)).first() or Mention(
        event=event, name=name
    )
    mention.kind, mention.words, mention.assertion = kind, text[slice(*span)], Assertion.AFFIRMED
    mention.clean_fields(exclude=["verdict"])
    judge_mention(officer=officer, mention=mention, verdict=True)
    return mention
