"""Which events a rule sends. Routing and the trial of a rule both ask `Conditions.are_met_by`."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db.models import QuerySet

from pse_reporting.accounts.models import Division, Site, Unit
from pse_reporting.events.harm import at_least, harm_to_act_on
from pse_reporting.events.models import Event, Harm, Kind
from pse_reporting.events.routes.models import RoutingRule
from pse_reporting.reviews.routes.suggested_terms import suggested_terms
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.models import Term
from similarity import Case

ROUTES = "routes"  # This counter advances whenever a rule or a mark changes.


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """An event must meet each that is set, and one value is enough for each. The places are one condition."""

    terms: Collection[Term] = ()
    kinds: Collection[str] = ()
    least_harm: str = ""
    sites: Collection[Site] = ()
    divisions: Collection[Division] = ()
    units: Collection[Unit] = ()

    @classmethod
    def of(cls, rule: RoutingRule) -> Self:
        return cls(
            terms=list(rule.terms.all()),
            kinds=rule.kinds,
            least_harm=rule.least_harm,
            sites=list(rule.sites.all()),
            divisions=list(rule.divisions.all()),
            units=list(rule.units.all()),
        )

    @property
    def places(self) -> list[Site | Division | Unit]:
        return [*self.sites, *self.divisions, *self.units]

    @property
    def is_empty(self) -> bool:
        return not (self.terms or self.kinds or self.least_harm or self.places)

    def in_words(self) -> list[str]:
        phrases = [
            " or ".join(term.label for term in self.terms),
            " or ".join(str(Kind(kind).label) for kind in self.kinds),
            _harm_in_words(self.least_harm),
            " or ".join(place.name for place in self.places),
        ]
        return [phrase for phrase in phrases if phrase]

    def are_met_by(self, event: Event, covering_terms: set[Term]) -> bool:
        if self.is_empty:
            return False  # What it named has been deleted, which must not make it send everything.
        if self.terms and covering_terms.isdisjoint(self.terms):
            return False
        if self.kinds and event.kind not in self.kinds:
            return False
        if event.is_good_care and not self.kinds:
            return False  # Pharmacy's rule for medicines means those that went wrong.
        if self.least_harm and harm_to_act_on(event) not in at_least(self.least_harm):
            return False
        return not self.places or self._covers(event.unit)

    def _covers(self, unit: Unit | None) -> bool:
        if unit is None:
            return False
        at_a_site = any(site.pk == unit.site_id for site in self.sites)
        in_a_division = any(division.pk == unit.division_id for division in self.divisions)
        return at_a_site or in_a_division or unit in self.units


def routing_rules() -> QuerySet[RoutingRule]:
    """With all that `Conditions.of` reads."""
    rules = RoutingRule.objects.select_related("team__person")
    return rules.prefetch_related("terms", "sites", "divisions", "units")


class Rules:
    """The rules that are in use. Few name any one term, so each is read in full only when it could apply."""

    def __init__(self) -> None:
        self._read: dict[int, RoutingRule] = {}

    @cached_property
    def _ids_by_term(self) -> dict[int | None, set[int]]:
        """Those that name no term are under None."""
        ids_by_term: defaultdict[int | None, set[int]] = defaultdict(set)
        for term_id, rule_id in RoutingRule.objects.filter(active=True).values_list("terms", "pk"):
            ids_by_term[term_id].add(rule_id)
        return dict(ids_by_term)

    @property
    def ask_for_terms(self) -> bool:
        return any(self._ids_by_term)

    def team_ids_for(self, event: Event, covering_terms: set[Term]) -> set[int]:
        rules = self._that_could_apply(covering_terms)
        return {rule.team_id for rule in rules if Conditions.of(rule).are_met_by(event, covering_terms)}

    def _that_could_apply(self, covering_terms: set[Term]) -> list[RoutingRule]:
        rule_ids = set(self._ids_by_term.get(None, ()))
        for term in covering_terms:
            rule_ids.update(self._ids_by_term.get(term.pk, ()))
        self._read.update(routing_rules().in_bulk(rule_ids - self._read.keys()))
        return [self._read[rule_id] for rule_id in rule_ids & self._read.keys()]


def terms_covering(case: Case, taxonomy: Catalogue, least_confidence: float) -> set[Term]:
    """The tags, the suggestions on the axes that have no tag, and every term above those."""
    terms = [taxonomy.term(axis, code) for axis, codes in case.tags.items() for code in codes]
    for term in suggested_terms(case, taxonomy, least_confidence):
        if term.axis.name not in case.tags:
            terms.append(term)
    return taxonomy.covering_with_merged(terms)


def _harm_in_words(least_harm: str) -> str:
    if not least_harm:
        return ""
    label = str(Harm(least_harm).label)
    return label if least_harm == Harm.DEATH else f"{label} or worse"
