"""An event's typed references, and choosing events by them. A counted event has its linked reports' too."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.events.linking import with_its_linked_reports
from pse_reporting.events.models import CrossReference, Event
from pse_reporting.events.selection import Narrowing


def cross_references_of(event: Event) -> QuerySet[CrossReference]:
    return CrossReference.objects.filter(event__in=with_its_linked_reports(event))


def _having(references: QuerySet[CrossReference]) -> Q:
    counted_ids = references.values(counted_id=Coalesce("event__duplicate_of", "event"))
    return Q(pk__in=references.values("event")) | Q(pk__in=counted_ids)


@dataclass(frozen=True)
class WithReferenceOfType(Narrowing):
    type: str

    def condition(self) -> Q:
        return _having(CrossReference.objects.filter(type=self.type))

    def phrase(self) -> str:
        article = "an" if self.type == CrossReference.Type.INQUEST else "a"
        return f"with {article} {self.type} reference"

    def parameter(self) -> tuple[str, str]:
        return "reference_type", self.type


@dataclass(frozen=True)
class WithReference(Narrowing):
    typed: str

    def condition(self) -> Q:
        return _having(CrossReference.objects.filter(reference__iexact=self.typed))

    def phrase(self) -> str:
        return f"with the reference “{self.typed}”"

    def parameter(self) -> tuple[str, str]:
        return "typed_reference", self.typed
