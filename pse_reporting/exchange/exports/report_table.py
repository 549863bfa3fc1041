"""The columns and rows of an export, laid out so that the import reads them back."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from django.db.models import QuerySet

from ontology.crosswalks import SYSTEMS
from ontology.questionnaires import AnswerType
from ontology.text import squash
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.id_sets import Ids, among, ids_of
from pse_reporting.events.models import Event, Report
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.exchange.exports import place_columns, response_columns
from pse_reporting.exchange.exports.answer_cells import answered_columns
from pse_reporting.exchange.exports.exported_events import ExportedEvent
from pse_reporting.exchange.exports.people_columns import people_cells
from pse_reporting.exchange.exports.restrictions import ExportedRestrictions
from pse_reporting.exchange.exports.stored_events import StoredEvent, stored_events
from pse_reporting.exchange.spreadsheets.columns import (
    AROSE_IN_ORGANISATION,
    AROSE_ON_UNIT,
    PEOPLE,
    TYPED_REFERENCES,
    field_headings,
    labels_heading,
)
from pse_reporting.exchange.spreadsheets.workbooks import CELL_LENGTH, Cell
from pse_reporting.reviews.models import ChosenResponse
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import implied_classes_by_term

_Getter = Callable[[ExportedEvent], object]

_LONG_FIELDS = ("narrative", "immediate_action", "prevention", "later_actions", "lesson", PEOPLE)
# Every field of a report file but the reporter, whom no export names.
_FIELDS: dict[str, _Getter] = {
    "id": lambda exported: exported.event.reference,
    "occurred_on": lambda exported: exported.event.occurred_on,
    "narrative": ExportedEvent.narrative,
    "occurred_at": lambda exported: exported.event.occurred_at,
    "approximate": lambda exported: exported.event.approximate,
    "filed_on": lambda exported: exported.event.filed_on,
    "site": ExportedEvent.site,
    "unit": lambda exported: exported.stored.unit,
    "kind": lambda exported: exported.event.kind,
    "affected": lambda exported: exported.event.affected,
    "harm": lambda exported: exported.event.harm,
    "patient_reference": lambda exported: exported.people.patient_reference,
    "person_age_band": lambda exported: exported.people.age_band,
    "person_sex": lambda exported: exported.people.sex,
    "psychological_harm": lambda exported: exported.people.psychological_harm,
    "days_off_work": lambda exported: exported.people.days_off_work,
    PEOPLE: lambda exported: exported.people.listed,
    "immediate_action": lambda exported: exported.report.immediate_action,
    "prevention": lambda exported: exported.report.prevention,
    "later_actions": lambda exported: exported.report.later_actions,
    "lesson": ExportedEvent.lesson,
    "officers_only": ExportedEvent.officers_only,
    "public_reporter": lambda exported: exported.report.told_by,
    "status": lambda exported: exported.event.status,
    "actual_severity": lambda exported: exported.event.actual_severity,
    "potential_severity": lambda exported: exported.event.potential_severity,
    "likelihood": lambda exported: exported.event.likelihood,
    "duplicate_of": ExportedEvent.duplicate_of,
    "set_aside": lambda exported: exported.event.set_aside,
    "closed_on": lambda exported: exported.event.closed_on,
    "legal_hold": ExportedEvent.legal_hold,
    "kept_from": ExportedEvent.kept_from,
    "was_serious": lambda exported: exported.restrictions.was_serious,
    "unaccepted_harm": lambda exported: exported.event.unaccepted_harm,
    "own_harm": ExportedEvent.own_harm,
    "linked_terms": ExportedEvent.linked_terms,
    "removed_linked_terms": ExportedEvent.removed_linked_terms,
    AROSE_ON_UNIT: place_columns.arose_on_unit,
    AROSE_IN_ORGANISATION: place_columns.arose_in_organisation,
    TYPED_REFERENCES: place_columns.typed_references,
}


@dataclass(frozen=True)
class _Column:
    heading: str
    get: _Getter
    may_be_long: bool = False  # It may hold more than a cell of a workbook does.


class ReportTable:
    def __init__(self, actor: Actor, events: QuerySet[Event]) -> None:
        self._actor = actor
        self._event_ids = np.unique(ids_of(events))
        self._terms = catalogue()
        self._scope = scope_of(actor)
        self._correspondences = implied_classes_by_term()
        self._restrictions = ExportedRestrictions(self._event_ids)

        own_columns = [
            *self._field_columns(),
            *self._axis_columns(),
            *self._crosswalk_columns(),
            *self._question_columns(),
            *self._response_columns(),
        ]
        self._columns = [*own_columns, *self._kept_columns(beside=own_columns)]
        self.headings = [column.heading for column in self._columns]
        self.long_headings = [column.heading for column in self._columns if column.may_be_long]

    def rows(self) -> Iterator[list[Cell]]:
        for stored in stored_events(self._event_ids):
            exported = self._as_exported(stored)
            values = [column.get(exported) for column in self._columns]
            yield [value if isinstance(value, Cell) else _as_text(value) for value in values]

    def _field_columns(self) -> Iterator[_Column]:
        headings = field_headings(self._terms.graph)
        for field, get in _FIELDS.items():
            yield _Column(headings[field], get, may_be_long=field in _LONG_FIELDS)

    def _axis_columns(self) -> Iterator[_Column]:
        for axis in self._terms.graph:
            yield _Column(axis, partial(ExportedEvent.codes_on, axis=axis))
            yield _Column(labels_heading(axis), partial(ExportedEvent.labels_on, axis=axis))

    def _crosswalk_columns(self) -> Iterator[_Column]:
        if not self._correspondences:
            return
        for system, name in SYSTEMS.items():
            yield _Column(name, partial(ExportedEvent.classes_of, system=system))

    def _question_columns(self) -> Iterator[_Column]:
        for column in answered_columns(self._event_ids):
            may_be_long = column.question.type == AnswerType.SEVERAL_CHOICES
            yield _Column(column.heading, partial(ExportedEvent.answer_in, column=column), may_be_long)

    def _response_columns(self) -> Iterator[_Column]:
        if ChosenResponse.objects.filter(among(self._event_ids, "event")).exists():
            yield _Column("chosen_response", response_columns.chosen_response)
            yield _Column("response_reason", response_columns.response_reason, may_be_long=True)

    def _kept_columns(self, beside: list[_Column]) -> Iterator[_Column]:
        """The columns that imports kept as text."""
        taken = {squash(column.heading) for column in beside}
        for heading, length in _longest_kept_cells(self._actor, self._event_ids).items():
            yield _Column(
                heading=f"{heading} (as imported)" if squash(heading) in taken else heading,
                get=partial(ExportedEvent.kept_cell, heading=heading),
                may_be_long=length > CELL_LENGTH,
            )

    def _as_exported(self, stored: StoredEvent) -> ExportedEvent:
        event = stored.event
        term_ids = [tag.term_id for tag in stored.tags if tag.removed_at is None]
        answers = defaultdict(list)
        for answer in stored.answers:
            answers[answer.question_id].append(answer)
        has_all_its_reports = not self._restrictions.leave_out_a_report_of(event)
        return ExportedEvent(
            stored=stored,
            event=event,
            report=stored.reports[0],
            scope=self._scope,
            is_overseen=self._scope.oversees(event),
            restrictions=self._restrictions.of(event),
            has_all_its_reports=has_all_its_reports,
            people=people_cells(stored, has_all_its_reports=has_all_its_reports),
            tags=stored.terms.tags(term_ids),
            implied_classes=self._implied_classes(term_ids),
            answers=answers,
        )

    def _implied_classes(self, term_ids: list[int]) -> dict[str, list[str]]:
        labels = defaultdict(list)
        for term_id in term_ids:
            for correspondence in self._correspondences.get(term_id, ()):
                labels[correspondence.system].append(correspondence.target_label)
        return labels


def _longest_kept_cells(actor: Actor, event_ids: Ids) -> dict[str, int]:
    """By heading. Even a heading could hold anything, so only the events of an officer count."""
    overseen = overseen_by(actor, uncounted=True).filter(among(event_ids))
    reports = Report.objects.exclude(other_columns={}).filter(event__in=overseen)
    lengths: dict[str, int] = {}
    for cells in reports.values_list("other_columns", flat=True).iterator():
        for heading, text in cells.items():
            lengths[heading] = max(len(text), lengths.get(heading, 0))
    return lengths


def _as_text(value: object) -> str:
    if value is True:
        return "yes"
    return str(value or "")
