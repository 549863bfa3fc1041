"""Linking imported reports to the events that they are other reports of."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.utils import timezone

from ontology import AxisKind
from pse_reporting.audit import log as audit
from pse_reporting.events.harm import harm_to_act_on, is_serious, is_worse
from pse_reporting.events.linking import derive_facts
from pse_reporting.events.models import Annotation, Batch, Event, Source, Status
from pse_reporting.events.people.following import lower_to_own_grade
from pse_reporting.exchange.column_mapping.past_report import OwnFacts, PastReport
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.columns import term_key
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.taxonomy.catalogue import catalogue


class Links:
    """A link is made only to a counted event, from a report that has no linked reports of its own."""

    def __init__(self, batch: Batch, planned: Mapping[str, list[str]]) -> None:
        """`planned` has the references of the reports to be linked, by that of their event."""
        self.unmade = sum(len(references) for references in planned.values())
        self._batch = batch
        self._planned = planned
        # The part of the plan whose events are not in this batch.
        self._wanted_to_stored: dict[str, list[str]] = {}
        self._own_facts: dict[str, OwnFacts] = {}

    def note(self, written: Iterable[PastReport]) -> None:
        """Remember what these reports would be without their linked ones."""
        for report in written:
            if report.own_facts != OwnFacts():
                self._own_facts[report.reference] = report.own_facts

    def make_within_batch(self) -> None:
        """Call this while the batch is hidden."""
        for reference, linked_references in self._planned.items():
            original = self._batch.events.filter(reference=reference).first()
            if original is None:
                self._wanted_to_stored[reference] = linked_references
                continue
            with transaction.atomic():
                if self._link(linked_references, original):
                    _take_in_linked_reports(original, self._own_facts_of(original))

    def make_to_stored_events(self, reach: Reach) -> None:
        """Call this in the transaction that publishes the batch, so that a failed import changes no event."""
        originals = reach.events().in_bulk(self._wanted_to_stored, field_name="reference")
        if not originals:
            return
        with changing(*originals.values(), by=None):
            for reference, original in originals.items():
                if self._link(self._wanted_to_stored[reference], original):
                    audit.record(reach.actor, "event.linked", original, detail="Linked an imported report.")

    def _link(self, references: list[str], original: Event) -> bool:
        """Link what can be linked, and return whether there was any."""
        if not original.is_counted:
            return False
        linkable = self._batch.events.filter(reference__in=references, duplicates=None)
        linkable = linkable.exclude(pk=original.pk)
        ids = list(linkable.values_list("pk", flat=True))
        Event.objects.filter(pk__in=ids).update(duplicate_of=original)
        # A file does not say which terms came from a report's unit. Those stay with their own report.
        shared = _term_ids(self._own_facts_of(original).linked_terms)
        of_the_unit = Annotation.objects.filter(event__in=ids, term__axis__kind=AxisKind.UNIT)
        of_the_unit.exclude(term__in=shared).update(source=Source.UNIT)
        self.unmade -= len(ids)
        return bool(ids)

    def _own_facts_of(self, event: Event) -> OwnFacts:
        return self._own_facts.get(event.reference, OwnFacts())


def _take_in_linked_reports(event: Event, own: OwnFacts) -> None:
    """Serious harm in an open report must not vanish into an event that was closed without it."""
    harm_in_the_file = harm_to_act_on(event)
    _restore_own_facts(event, own)
    derive_facts(event)
    has_got_worse = is_serious(event) and is_worse(harm_to_act_on(event), than=harm_in_the_file)
    open_reports = event.duplicates.exclude(status=Status.CLOSED)
    if has_got_worse and not event.is_open and open_reports.exists():
        Event.objects.filter(pk=event.pk).update(status=Status.NEW, closed_on=None)


def _restore_own_facts(event: Event, own: OwnFacts) -> None:
    """An exported event has the harm and tags of its linked reports too. Unlinking must take those away."""
    if own.harm is not None:
        event.harm = own.harm
        event.harm_graded_by = Source.IMPORT if own.harm else ""
        event.save(update_fields=["harm", "harm_graded_by"])
        event.reports.update(harm=own.harm)
        lower_to_own_grade(event)
    event.annotations.filter(term__in=_term_ids(own.linked_terms)).update(source=Source.LINKED)
    Annotation.objects.bulk_create(
        Annotation(event=event, term_id=term_id, source=Source.LINKED, removed_at=timezone.now())
        for term_id in _term_ids(own.removed_linked_terms)
    )


def _term_ids(keys: tuple[str, ...]) -> list[int]:
    if not keys:
        return []
    return [term_id for term_id, term in catalogue().terms.items() if term_key(term) in keys]
