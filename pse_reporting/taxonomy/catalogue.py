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
from similarity.ranking import NARRATIVE
from similarity.space import TermSpace

# The names of the counters that advance whenever the published taxonomy, or the draft, changes.
TAXONOMY = "taxonomy"
DRAFT = "draft"

TERM_FIELDS = [field.name for field in fields(ontology.Term)]

_NARRATIVES_QUESTION = "What does the report say?"


class Catalogue:
    """The graph, and the way between its codes and the rows' ids. Threads share it, so change nothing."""

    def __init__(self, terms: Iterable[Term], axes: Iterable[Axis]) -> None:
        self.terms = {term.pk: term for term in terms}
        self.axes = {axis.name: axis for axis in axes}
        axes_by_id = {axis.pk: axis for axis in self.axes.values()}
        for term in self.terms.values():
            term.axis = axes_by_id[term.axis_id]  # so that no term needs a query for its axis
        self.ids = {(term.axis.name, term.code): term.pk for term in self.terms.values()}
        self.graph = _graph_of(self.terms.values(), self.axes.values())

    @cached_property
    def accepted(self) -> "Catalogue":
        """Without what imports brought and no curator has accepted. Only this is suggested or made public."""
        if all(term.accepted for term in self.terms.values()):
            return self
        return Catalogue(Term.objects.filter(accepted=True), Axis.objects.filter(accepted=True))

    @cached_property
    def space(self) -> TermSpace:
        return TermSpace(self.graph, self.ids)

    @cached_property
    def lookup(self) -> TermLookup:
        return TermLookup(self.graph)

    def term(self, axis: str, code: str) -> Term:
        return self.terms[self.ids[axis, code]]

    def current(self, term_id: int) -> Term:
        """The term that it counts as: itself, or the one that it was merged into."""
        term = self.terms[term_id]
        axis = self.graph[term.axis.name]
        return self.term(axis.name, axis.current(term.code))

    def ancestors(self, term: Term) -> list[Term]:
        """The current term and all above it, the most specific first."""
        axis = self.graph[term.axis.name]

        def most_specific_first(code: str) -> tuple[int, str]:
            return -len(axis.ancestors(code)), code

        codes = sorted(axis.ancestors(term.code), key=most_specific_first)
        return [self.term(axis.name, code) for code in codes]

    def with_merged(self, term: Term) -> list[Term]:
        """The term, and then those that were merged into it, whose questions and advice it carries on."""
        axis = self.graph[term.axis.name]
        return [term, *(self.term(axis.name, merged.code) for merged in axis.merged_into(term.code))]

    def covering_with_merged(self, terms: Iterable[Term]) -> set[Term]:
        """The terms and all above them, with those that were merged into any of these.

        A given term stands for those merged into it, so the terms above them are included too.
        """
        covering: set[Term] = set()
        for given in terms:
            covering.update(self.ancestors(given))
            for term in self.with_merged(self.current(given.pk)):
                for parent in term.parents:
                    covering.update(self.ancestors(self.term(term.axis.name, parent)))
        return {term for ancestor in covering for term in self.with_merged(ancestor)}

    def descendant_ids(self, term: Term) -> list[int]:
        axis = self.graph[term.axis.name]
        return [self.ids[axis.name, code] for code in axis.descendants(term.code)]

    def ids_under(self, terms: Iterable[Term]) -> list[int]:
        """Their own are among them."""
        return [term_id for term in terms for term_id in self.descendant_ids(term)]

    def tags(self, term_ids: Iterable[int]) -> dict[str, list[str]]:
        """The terms' codes, by the name of their axis. An axis with none is left out."""
        tags: dict[str, list[str]] = {name: [] for name in self.axes}
        for term_id in sorted(term_ids):
            term = self.terms[term_id]
            tags[term.axis.name].append(term.code)
        return {name: codes for name, codes in tags.items() if codes}

    def confidences(self, by_id: Iterable[tuple[int, float]]) -> dict[str, dict[str, float]]:
        """The confidences by axis and code, without those of terms that are retired or gone."""
        by_axis: dict[str, dict[str, float]] = defaultdict(dict)
        for term_id, confidence in by_id:
            term = self.terms.get(term_id)
            if term and not term.retired:
                by_axis[term.axis.name][term.code] = confidence
        return dict(by_axis)

    def hint(self, term: Term) -> str:
        """What a report should include. A term with no hint takes that of one that was merged into it."""
        for giver in self.with_merged(term):
            if giver.hint:
                return giver.hint
        return ""

    def solutions(self, term: Term) -> list[str]:
        """The term's common solutions, or else those of the nearest term above it that has any.

        A term's solutions include those of the terms that were merged into it.
        """
        for ancestor in self.ancestors(term):
            solutions = [solution for giver in self.with_merged(ancestor) for solution in giver.solutions]
            if solutions:
                return list(dict.fromkeys(solutions))
        return []

    def question_of(self, axis_name: str) -> str:
        """What staff see for the axis. The narrative is weighed like one, so it has a question too."""
        if axis_name in self.axes:
            return str(self.axes[axis_name])
        return _NARRATIVES_QUESTION if axis_name == NARRATIVE else axis_name

    def axes_of_kind(self, *kinds: ontology.AxisKind) -> list[Axis]:
        return [axis for axis in self.axes.values() if axis.kind in kinds]

    def reporter_axes(self) -> list[Axis]:
        """Those of the kinds that reporters tag."""
        kinds = [kind for kind in ontology.AxisKind if kind.asked_of_reporter]
        return self.axes_of_kind(*kinds)

    def offers_terms_on(self, axis: Axis) -> bool:
        """False for an axis whose terms are all retired, as they are once it has been rolled back."""
        return axis.name in self.graph and bool(self.graph[axis.name].offered_children(None))

    def axes_on_the_form(self) -> list[Axis]:
        return [axis for axis in self.reporter_axes() if self.offers_terms_on(axis)]


def catalogue() -> Catalogue:
    """The published taxonomy."""
    return _catalogue_at(counters.stamp(TAXONOMY))


@lru_cache(maxsize=1)
def _catalogue_at(stamp: UUID | None) -> Catalogue:
    return Catalogue(Term.objects.all(), Axis.objects.all())


def draft_catalogue() -> Catalogue:
    """The taxonomy as it will be once the draft is published. For curators only."""
    return _draft_at(counters.stamp(DRAFT))


@lru_cache(maxsize=1)
def _draft_at(stamp: UUID | None) -> Catalogue:
    terms = list(Term.everything.all())
    axes = list(Axis.everything.all())
    for row in [*terms, *axes]:
        row.show_draft()
    return Catalogue(terms, axes)


def draft_version() -> int:
    """A number that changes with every edit to the draft and with every release."""
    return counters.value(DRAFT)


def as_value(term: Term) -> ontology.Term:
    """The row as the plain value that the `ontology` library works with."""
    return ontology.Term.of({name: getattr(term, name) for name in TERM_FIELDS})


def announce_change() -> None:
    """Have every process load the published taxonomy again, and the draft, which lies over it."""
    counters.advance(TAXONOMY)
    counters.advance(DRAFT)


def _graph_of(terms: Iterable[Term], axes: Iterable[Axis]) -> ontology.Taxonomy:
    terms_by_axis = defaultdict(list)
    for term in terms:
        terms_by_axis[term.axis.name].append(as_value(term))
    graph = {}
    for axis in axes:
        kind = ontology.AxisKind(axis.kind)
        graph[axis.name] = ontology.Axis(axis.name, terms_by_axis[axis.name], kind, axis.question)
    return graph
