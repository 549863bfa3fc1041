"""Five years of reports, with the rows that each leaves behind, copied straight into the database."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Max, Model

from benchmarks.harness.database import continue_ids_of, copy_rows
from benchmarks.harness.workload import OPEN_EVENTS
from benchmarks.hospital.texts import Story, Storyteller
from pse_reporting.accounts.models import Grant, Role, Unit, User, today
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Annotation, Event, Report, Reporter, Status
from pse_reporting.matching.models import Mention, Neighbour, Reading
from pse_reporting.matching.text.loaded_models import reader
from pse_reporting.reviews.models import Deadline, DeadlineRule
from pse_reporting.taxonomy.catalogue import catalogue

_DAYS = 5 * 365
_EVENTS_A_CHUNK = 10_000
_SHARE_OPEN_AMONG_THE_NEWEST = 0.5
_UNTAGGED_SHARE = 0.05
_ANONYMOUS_SHARE = 0.3
_NEIGHBOURS_EACH = 5
_KIND_WEIGHTS = {"incident": 70, "near_miss": 22, "unsafe_condition": 8}
_HARM_WEIGHTS = {"none": 640, "mild": 290, "moderate": 45, "unknown": 20, "severe": 4, "death": 1}
_VERBS_OF_A_CLOSED_EVENT = ("viewed", "event.retagged", "event.changed")


class History:
    """It writes events in the order of their days. Those left open are new, for the worker to route."""

    def __init__(self, storyteller: Storyteller, chance: Random) -> None:
        self._storyteller = storyteller
        self._chance = chance
        self._rows: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)
        self._ids_by_target: dict[int, list[int]] = defaultdict(list)

        self._unit_ids = list(Unit.objects.values_list("pk", flat=True))
        self._unit_weights = [chance.lognormvariate(0, 0.8) for _ in self._unit_ids]
        self._user_ids = list(User.objects.values_list("pk", flat=True))
        self._manager_ids = dict(Grant.objects.filter(role=Role.MANAGER).values_list("unit", "user"))
        self._first_look = DeadlineRule.objects.get(kind=DeadlineRule.Kind.TRIAGE)
        self._terms = catalogue()
        self._today = today()
        embedder = reader().embedder
        assert embedder
        self._embedded_by = embedder.name

    def write(self, event_count: int) -> list[int]:
        """Add events until there are so many. Returns the ids of those that were left open."""
        first_id = 1 + max(_highest_id(Event), _highest_id(Report))
        event_ids = range(first_id, first_id + event_count - Event.objects.count())
        open_count = OPEN_EVENTS - Event.objects.filter(status__in=Status.open()).count()
        newest = event_ids[-int(open_count / _SHARE_OPEN_AMONG_THE_NEWEST) :]
        open_ids = set(self._chance.sample(newest, open_count))

        first_day = self._today - timedelta(days=_DAYS)
        for place, event_id in enumerate(event_ids, 1):
            day = first_day + timedelta(days=_DAYS * place // len(event_ids))
            self._add_event(event_id, day, is_open=event_id in open_ids)
            if place % _EVENTS_A_CHUNK == 0 or place == len(event_ids):
                self._flush()
        continue_ids_of(Event, Report)
        return sorted(open_ids)

    def _add_event(self, event_id: int, day: date, *, is_open: bool) -> None:
        story = self._storyteller.tell()
        facts = self._draw_facts(day)
        self._rows[Event].append(
            {
                "id": event_id,
                "reference": f"H{event_id}",
                "harm_graded_by": "reporter",
                "status": Status.NEW if is_open else Status.CLOSED,
                "triaged_on": None if is_open else self._days_after(day, 6),
                "closed_on": None if is_open else self._days_after(day + timedelta(days=6), 30),
                **facts,
            }
        )
        self._add_report(event_id, story, facts)
        term_ids = [] if self._chance.random() < _UNTAGGED_SHARE else story.opening.term_ids
        for term_id in term_ids:
            self._rows[Annotation].append({"event_id": event_id, "term_id": term_id, "source": "reporter"})
        self._add_reading(event_id, story, term_ids)
        self._add_neighbours(event_id, story)
        if not is_open:
            self._add_handling(event_id, day, self._manager_ids[facts["unit_id"]])

    def _draw_facts(self, day: date) -> dict[str, Any]:
        kind = self._draw(_KIND_WEIGHTS)
        return {
            "occurred_on": day - timedelta(days=self._chance.randrange(3)),
            "filed_on": day,
            "unit_id": self._chance.choices(self._unit_ids, self._unit_weights)[0],
            "kind": kind,
            "affected": "patient",
            "harm": self._draw(_HARM_WEIGHTS) if kind == "incident" else "none",
        }

    def _draw(self, weights: dict[str, int]) -> str:
        return self._chance.choices(list(weights), list(weights.values()))[0]

    def _days_after(self, day: date, most_days: int) -> date:
        later = day + timedelta(days=self._chance.randint(0, most_days))
        return min(later, self._today)

    def _add_report(self, event_id: int, story: Story, facts: dict[str, Any]) -> None:
        is_anonymous = self._chance.random() < _ANONYMOUS_SHARE
        identity = "anonymous" if is_anonymous else "named"
        self._rows[Report].append(
            {"id": event_id, "event_id": event_id, "narrative": story.text, "identity": identity, **facts}
        )
        if not is_anonymous:
            self._rows[Reporter].append(
                {"report_id": event_id, "user_id": self._chance.choice(self._user_ids)}
            )

    def _add_reading(self, event_id: int, story: Story, term_ids: Sequence[int]) -> None:
        tagged_axes = self._terms.tags(term_ids).keys()
        suggestions = [
            (term_id, confidence)
            for term_id, confidence in story.opening.suggestions
            if self._terms.terms[term_id].axis.name not in tagged_axes
        ]
        self._rows[Reading].append(
            {
                "event_id": event_id,
                "words": story.words,
                "vector": story.vector,
                "embedded_by": self._embedded_by,
                "suggestions": json.dumps(suggestions),
            }
        )
        for entity in story.entities:
            self._rows[Mention].append(
                {
                    "event_id": event_id,
                    "kind": entity.kind.value,
                    "name": entity.name,
                    "words": entity.name,
                    "assertion": entity.assertion.value,
                }
            )

    def _add_neighbours(self, event_id: int, story: Story) -> None:
        earlier_ids = self._ids_by_target[story.opening.target_id]
        for other_id in self._chance.sample(earlier_ids, min(_NEIGHBOURS_EACH, len(earlier_ids))):
            self._rows[Neighbour].append({"event_id": event_id, "other_id": other_id, "score": 0.7})
        earlier_ids.append(event_id)

    def _add_handling(self, event_id: int, day: date, manager_id: int) -> None:
        self._rows[Deadline].append(
            {
                "event_id": event_id,
                "rule_id": self._first_look.pk,
                "due_on": day + timedelta(days=self._first_look.days),
                "done_on": self._days_after(day, 6),
            }
        )
        for verb in _VERBS_OF_A_CLOSED_EVENT:
            self._rows[Entry].append(
                {
                    "at": f"{day} 12:00:00",
                    "actor_id": manager_id,
                    "verb": verb,
                    "subject_type": "events.event",
                    "subject_id": str(event_id),
                }
            )

    @transaction.atomic
    def _flush(self) -> None:
        for model, rows in self._rows.items():
            copy_rows(model, rows)
        self._rows.clear()


def _highest_id(model: type[Event | Report]) -> int:
    return int(model.objects.aggregate(highest=Max("pk"))["highest"])
