"""The drugs, devices and conditions in events: correcting them, and counting by them."""

from typing import NamedTuple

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
_VERDICT_VERBS = {True: "Confirmed", False: "Rejected", None: "Took back the verdict on"}


class MentionCount(NamedTuple):
    name: str
    kind: str
    events: int


def counted_mentions() -> QuerySet[Mention]:
    """All but those that an officer rejected, and those that a report denies or only recalls."""
    not_rejected = Mention.objects.exclude(verdict=False)
    return not_rejected.filter(assertion__in=[Assertion.AFFIRMED, Assertion.HYPOTHETICAL])


def commonest_mentions(events: QuerySet[Event], most: int = 12) -> list[MentionCount]:
    mentions = counted_mentions().filter(event__in=events)
    counts = mentions.values_list("name").annotate(Min("kind"), events=Count("pk"))
    return [MentionCount(*row) for row in counts.order_by("-events", "name")[:most]]


@transaction.atomic
def judge_mention(*, officer: User, mention: Mention, verdict: bool | None) -> None:
    """Confirm or reject a mention. A verdict of None takes an earlier one back."""
    require_oversight(officer, mention.event)
    mention.verdict = verdict
    mention.save()
    detail = f"{_VERDICT_VERBS[verdict]} the {mention.kind} “{mention.name}”."
    audit.record(officer, "mention.judged", mention.event, detail=detail)
    counters.advance(CORRECTIONS)


@transaction.atomic
def add_mention(*, officer: User, event: Event, words: str, kind: str) -> Mention:
    """Add the words as present. This also corrects a mention that was wrongly taken as denied or past."""
    require_oversight(officer, event)
    as_written = _as_written_in(event.narrative, words)
    name = " ".join(words.lower().split())
    mention = event.mentions.filter(Q(name=name) | Q(words__iexact=name)).first()
    if mention is None:
        mention = Mention(event=event, name=name)
    mention.kind = kind
    mention.words = as_written
    mention.assertion = Assertion.AFFIRMED
    mention.clean_fields(exclude=["verdict"])
    judge_mention(officer=officer, mention=mention, verdict=True)
    return mention


def _as_written_in(narrative: str, words: str) -> str:
    """The first place where the narrative has the words, in any case and whether singular or plural."""
    first_place = next(Gazetteer([(words, words)], singular).find(narrative), None)
    if first_place is None:
        raise ValidationError({"words": "Give up to eight words, as they stand in the report."})
    (start, end), _ = first_place
    return narrative[start:end]
