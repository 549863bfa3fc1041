"""Writing reports as a table that the import reads back. It shows its reader no more than the pages do."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from django.db.models import QuerySet

from ontology.crosswalks import SYSTEMS
from ontology.tables import Writable, write_table
from ontology.text import squash
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event, Report, Source
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.exchange.exports.fhir import adverse_event
from pse_reporting.exchange.exports.restrictions import ExportedRestrictions, Restrictions
from pse_reporting.exchange.spreadsheets.columns import NOT_SHOWN, UNGRADED, headings, term_key
from pse_reporting.exchange.spreadsheets.workbooks import CELL_LENGTH
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.crosswalks import IMPLIED, correspondences_by_term
from pse_reporting.taxonomy.models import Question

_LONG_FIELDS = ("narrative", "immediate_action", "prevention", "later_actions", "lesson")


@dataclass(frozen=True)
class ExportTable:
    columns: list[str]
    rows: Iterator[list[str]]
    long_columns: list[str]  # they may hold more than a cell of a workbook does


@dataclass(frozen=True)
class _Shown:
    """An event, as one reader may have it."""

    event: Event
    scope: Scope
    restrictions: Restrictions
    has_all_its_reports: bool  # in this export, so that an import can link them again
    terms: Catalogue

    @property
    def report(self) -> Report:
        return self.event.report

    @property
    def oversees(self) -> bool:
        return self.scope.oversees(self.event)

    def duplicate_of(self) -> str:
        original = self.event.duplicate_of
        return original.reference if original and self.scope.sees(original) else ""

    def legal_hold(self) -> str | bool:
        """Only an officer reads the reason."""
        return self.restrictions.legal_hold if self.oversees else bool(self.restrictions.legal_hold)

    def kept_from(self) -> str:
        """Only an officer learns whether there is anyone."""
        return _listed(sorted(self.restrictions.kept_from)) if self.oversees else NOT_SHOWN

    def own_harm(self) -> str:
        if self.event.own_harm is None or not self.has_all_its_reports:
            return ""
        return self.event.own_harm or UNGRADED

    def linked_terms(self, *, removed: bool) -> str:
        if not self.has_all_its_reports:
            return ""
        keys = [
            term_key(self.terms.terms[annotation.term_id])
            for annotation in self.event.annotations.all()
            if annotation.source == Source.LINKED and bool(annotation.removed_at) == removed
        ]
        return _listed(sorted(keys))


# Every field of a report file but the reporter, whom no export names.
_FIELDS: dict[str, Callable[[_Shown], object]] = {
    "id": lambda shown: shown.event.reference,
    "occurred_on": lambda shown: shown.event.occurred_on,
    "narrative": lambda shown: shown.event.narrative,
    "occurred_at": lambda shown: shown.event.occurred_at,
    "approximate": lambda shown: shown.event.approximate,
    "filed_on": lambda shown: shown.event.filed_on,
    "site": lambda shown: shown.event.unit and shown.event.unit.site,
    "unit": lambda shown: shown.event.unit,
    "kind": lambda shown: shown.event.kind,
    "affected": lambda shown: shown.event.affected,
    "harm": lambda shown: shown.event.harm,
    "patient_reference": lambda shown: shown.report.patient_reference,
    "immediate_action": lambda shown: shown.report.immediate_action,
    "prevention": lambda shown: shown.report.prevention,
    "later_actions": lambda shown: shown.report.later_actions,
    "lesson": lambda shown: shown.oversees and shown.report.lesson,  # it is unpublished
    "officers_only": lambda shown: shown.restrictions.officers_only,
    "status": lambda shown: shown.event.status,
    "actual_severity": lambda shown: shown.event.actual_severity,
    "potential_severity": lambda shown: shown.event.potential_severity,
    "likelihood": lambda shown: shown.event.likelihood,
    "duplicate_of": _Shown.duplicate_of,
    "set_aside": lambda shown: shown.event.set_aside,
    "closed_on": lambda shown: shown.event.closed_on,
    "legal_hold": _Shown.legal_hold,
    "kept_from": _Shown.kept_from,
    "was_serious": lambda shown: shown.restrictions.was_serious,
    "unaccepted_harm": lambda shown: shown.event.unaccepted_harm,
    "own_harm": _Shown.own_harm,
    "linked_terms": lambda shown: shown.linked_terms(removed=False),
    "removed_linked_terms": lambda shown: shown.linked_terms(removed=True),
}


def write_reports(out: Writable, actor: Actor, events: QuerySet[Event]) -> None:
    table = export_table(actor, events)
    write_table(out, table.columns, table.rows)


def export_table(actor: Actor, events: QuerySet[Event]) -> ExportTable:
    audit.record(actor, "reports.exported", Installation.current())
    terms = catalogue()
    scope = scope_of(actor)
    outside = correspondences_by_term()
    systems = SYSTEMS if outside else {}
    restrictions = ExportedRestrictions(events)
    answered = Question.objects.filter(answers__report__event__in=events)
    questions = list(answered.select_related("term").distinct())
    kept_lengths = _kept_columns(actor, events)

    def row(event: Event) -> list[str]:
        has_all_its_reports = not restrictions.leave_out_a_report_of(event)
        shown = _Shown(event, scope, restrictions.of(event), has_all_its_reports, terms)
        tags = terms.tags(event.term_ids())
        answers = {answer.question_id: answer.value for answer in shown.report.answers.all()}
        kept = shown.report.other_columns if shown.oversees else {}
        implied = [
            each
            for pk in event.term_ids()
            for each in outside.get(terms.current(pk).pk, ())
            if each.match in IMPLIED
        ]
        return [
            *(_cell(read(shown)) for read in _FIELDS.values()),
            *(_listed(tags.get(axis, ())) for axis in terms.graph),
            *(_listed(each.target_label for each in implied if each.system == system) for system in systems),
            *(answers.get(question.pk, "") for question in questions),
            *(kept.get(column, "") for column in kept_lengths),
        ]

    heading = headings(terms.graph)
    own = [*(heading[name] for name in _FIELDS), *terms.graph, *systems.values(), *map(str, questions)]
    taken = set(map(squash, own))
    kept_heading = {
        column: f"{column} (as imported)" if squash(column) in taken else column for column in kept_lengths
    }
    long_columns = [heading[name] for name in _LONG_FIELDS]
    long_columns += [kept_heading[column] for column, length in kept_lengths.items() if length > CELL_LENGTH]
    chosen = with_details(events).select_related("duplicate_of").prefetch_related("reports__answers")
    rows = map(row, chosen.order_by("pk").iterator(chunk_size=1000))
    return ExportTable([*own, *kept_heading.values()], rows, long_columns)


def fhir_form(actor: Actor, event: Event) -> dict[str, Any]:
    audit.record(actor, "event.exported", event)
    return adverse_event(event, correspondences_by_term())


def _kept_columns(actor: Actor, events: QuerySet[Event]) -> dict[str, int]:
    """Each imported column's longest cell. They could hold anything, so they are for officers only."""
    lengths: dict[str, int] = {}
    overseen = Report.objects.filter(event__in=overseen_by(actor, uncounted=True))
    reports = overseen.filter(event__in=events).exclude(other_columns={})
    for columns in reports.values_list("other_columns", flat=True).iterator():
        for column, text in columns.items():
            lengths[column] = max(len(text), lengths.get(column, 0))
    return lengths


def _listed(items: Iterable[str]) -> str:
    return ";".join(dict.fromkeys(items))


def _cell(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    return "yes" if value is True else str(value or "")
