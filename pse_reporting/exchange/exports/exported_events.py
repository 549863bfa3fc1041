"""One event as one person may export it, which is no more than the pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass

from ontology import Tags
from pse_reporting.events.models import Event, Source
from pse_reporting.events.sight.scope import Scope
from pse_reporting.exchange.exports.answer_cells import answer_cell
from pse_reporting.exchange.exports.people_columns import PeopleCells
from pse_reporting.exchange.exports.restrictions import Restrictions
from pse_reporting.exchange.exports.stored_events import Reply, StoredEvent, Told
from pse_reporting.exchange.spreadsheets.answer_columns import AnswerColumn
from pse_reporting.exchange.spreadsheets.columns import NOT_SHOWN, UNGRADED, term_key


@dataclass(frozen=True)
class ExportedEvent:
    stored: StoredEvent
    event: Event
    report: Told
    scope: Scope  # What the person who exports it may see.
    is_overseen: bool  # Whether that person is one of its officers.
    restrictions: Restrictions
    has_all_its_reports: bool  # Whether they are all in this export, so that an import can link them again.
    people: PeopleCells
    tags: Tags
    implied_classes: dict[str, list[str]]  # Their labels, by the scheme that they belong to.
    answers: dict[int, list[Reply]]  # By the id of their question.

    def narrative(self) -> str:
        return "\n".join(report.narrative for report in self.stored.reports)

    def duplicate_of(self) -> str:
        """An event that the person cannot see is not named."""
        original = self.stored.original
        if original and self.scope.sees(original):
            return original.reference
        return ""

    def lesson(self) -> str:
        """An imported lesson is unpublished, so only an officer reads it."""
        return self.report.lesson if self.is_overseen else ""

    def officers_only(self) -> str:
        """An import keeps a report from the public from the ward, unless this says "no"."""
        if self.restrictions.officers_only:
            return "yes"
        return "no" if self.report.told_by else ""

    def legal_hold(self) -> str | bool:
        """Only an officer reads the reason. Others learn only that there is a hold."""
        if self.is_overseen:
            return self.restrictions.legal_hold
        return bool(self.restrictions.legal_hold)

    def kept_from(self) -> str:
        """Only an officer learns whether it is kept from anyone."""
        if self.is_overseen:
            return _as_list(sorted(self.restrictions.kept_from))
        return NOT_SHOWN

    def kept_cell(self, heading: str) -> str:
        """An imported column could hold anything, so only an officer reads it."""
        if self.is_overseen:
            return str(self.report.other_columns.get(heading, ""))
        return ""

    def site(self) -> str:
        return str(self.stored.unit.site) if self.stored.unit else ""

    def own_harm(self) -> str:
        if self.event.own_harm is None or not self.has_all_its_reports:
            return ""
        return self.event.own_harm or UNGRADED

    def linked_terms(self) -> str:
        return self._terms_from_linked_reports(removed=False)

    def removed_linked_terms(self) -> str:
        return self._terms_from_linked_reports(removed=True)

    def codes_on(self, axis: str) -> str:
        return _as_list(self.tags.get(axis, ()))

    def labels_on(self, axis: str) -> str:
        return "; ".join(self.stored.terms.term(axis, code).label for code in self.tags.get(axis, ()))

    def classes_of(self, system: str) -> str:
        return _as_list(self.implied_classes.get(system, ()))

    def answer_in(self, column: AnswerColumn) -> str:
        answers = self.answers.get(column.question.pk)
        return answer_cell(column, answers) if answers else ""

    def _terms_from_linked_reports(self, *, removed: bool) -> str:
        if not self.has_all_its_reports:
            return ""
        keys = [
            term_key(self.stored.terms.terms[tag.term_id])
            for tag in self.stored.tags
            if tag.source == Source.LINKED and bool(tag.removed_at) == removed
        ]
        return _as_list(sorted(keys))


def _as_list(items: Iterable[str]) -> str:
    return ";".join(dict.fromkeys(items))
