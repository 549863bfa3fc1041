"""The stored taxonomy, held in memory until it changes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from functools import cached_property, lru_cache
from uuid import UUID

import ontology
from ontology.lookup import TermLookup
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.models import Axis, Term
from similarity.space import TermSpace

TAXONOMY, DRAFT = "taxonomy", "draft"
TERM_FIELDS = [field.name for field in fields(ontology.Term)]


class Catalogue:
    """The graph, and the way between its codes and the rows' ids. Shared by threads: change nothing."""

    def __init__(self, *, drafted: bool = False, accepted_only: bool = False) -> None:
        terms = list((Term.everything if drafted else Term.objects).all())
        axes = {axis.pk: axis for axis in (Axis.everything if drafted else Axis.objects).all()}
        if accepted_only:
            terms = [term for term in terms if term.accepted]
            axes = {pk: axis for pk, axis in axes.items() if axis.accepted}
        for row in [*terms, *axes.values()] if drafted else ():
            vars(row).update(row.draft or {})
        for term in terms:
            term.axis = axes[term.axis_id]
        self.terms = {term.pk: term for term in terms}
        self.axes = {axis.name: axis for axis in axes.values()}
        self.ids = {(term.axis.name, term.code): term.pk for term in self.terms.values()}
        by_axis = defaultdict(list)
        for term in self.terms.values():
            by_axis[term.axis.name].append(as_value(term))
        self.graph: ontology.Taxonomy = {
            name: ontology.Axis(name, by_axis[name], ontology.AxisKind(axis.kind), axis.question)
            for name, axis in self.axes.items()
        }

    @cached_property
    def accepted(self) -> "Catalogue":
        """Without what imports brought and no curator has accepted. Only this is suggested or made public."""
        if all(term.accepted for term in self.terms.values()):
            return self
        return Catalogue(accepted_only=True)

    @cached_property
    def space(self) -> TermSpace:
        return TermSpace(self.graph, self.ids)

    @cached_property
    def lookup(self) -> TermLookup:
        return TermLookup(self.graph)

    def term(self, axis: str, code: str) -> Term:
        return self.terms[self.ids[axis, code]]

    def current(self, term_id: int) -> Term:
        term = self.terms[term_id]
        return self.term(term.axis.name, self.graph[term.axis.name].current(term.code))

    def ancestors(self, term: Term) -> list[Term]:
        """The current term and all above it, the most specific first."""
        axis = self.graph[term.axis.name]
        codes = sorted(axis.ancestors(term.code), key=lambda code: (-len(axis.ancestors(code)), code))
        return [self.term(axis.name, code) for code in codes]

    def descendant_ids(self, term: Term) -> list[int]:
        return [self.ids[term.axis.name, code] for code in self.graph[term.axis.name].descendants(term.code)]

    def tags(self, term_ids: Iterable[int]) -> dict[str, list[str]]:
        tags: dict[str, list[str]] = {name: [] for name in self.axes}
        for term_id in sorted(term_ids):
            tags[self.terms[term_id].axis.name].append(self.terms[term_id].code)
        return {name: codes for name, codes in tags.items() if codes}

    def confidences(self, by_id: Iterable[tuple[int, float]]) -> dict[str, dict[str, float]]:
        found: dict[str, dict[str, float]] = defaultdict(dict)
        for term_id, confidence in by_id:
            if (term := self.terms.get(term_id)) and not term.retired:
                found[term.axis.name][term.code] = confidence
        return dict(found)

    def solutions(self, term: Term) -> list[str]:
        """The term's common solutions, or else those of the nearest term above it that has any."""
        return next((above.solutions for above in self.ancestors(term) if above.solutions), [])

    def axes_of_kind(self, *kinds: ontology.AxisKind) -> list[Axis]:
        return [axis for axis in self.axes.values() if axis.kind in kinds]

    def reporter_axes(self) -> list[Axis]:
        return self.axes_of_kind(*(kind for kind in ontology.AxisKind if kind.asked_of_reporter))


def catalogue() -> Catalogue:
    return _catalogue_at(counters.stamp(TAXONOMY))


@lru_cache(maxsize=1)
def _catalogue_at(stamp: UUID | None) -> Catalogue:
    return Catalogue()


def draft_catalogue() -> Catalogue:
    """The taxonomy as it will be once the draft is published. For curators only."""
    return _draft_at(counters.stamp(DRAFT))


@lru_cache(maxsize=1)
def _draft_at(stamp: UUID | None) -> Catalogue:
    return Catalogue(drafted=True)


def as_value(term: Term) -> ontology.Term:
    return ontology.Term.of({name: getattr(term, name) for name in TERM_FIELDS})
