"""Finding the terms of ours that another organisation's categories stand for."""

from collections.abc import Iterable, Sequence
from functools import cache

from ontology import AxisKind
from ontology.text import fold, squash
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.crosswalks import codes_by_outside_name
from pse_reporting.taxonomy.editing import is_made_up

# The name of the source's axis, and the names of one category on it, with the most exact first.
Category = tuple[str, Sequence[str]]


class AgreeingTerms:
    """A category stands for the term that has its code or its label, or that a crosswalk pairs with it."""

    def __init__(self, terms: Catalogue) -> None:
        self._terms = terms
        self._axis_by_spelling = {squash(name): name for name in terms.axes}
        self._subject_axes = [axis.name for axis in terms.axes_of_kind(AxisKind.SUBJECT)]
        self._crosswalk_of = cache(codes_by_outside_name)

    def ids_for(self, categories: Iterable[Category]) -> list[int]:
        """A category that agrees with no term is passed over."""
        ids = {self._id_for(axis, names) for axis, names in categories}
        return sorted(filter(None, ids))

    def _id_for(self, their_axis: str, names: Sequence[str]) -> int | None:
        our_axis = self._axis_by_spelling.get(squash(their_axis))
        for name in names:
            term_id = self._named_on(our_axis, name) if our_axis else self._named_on_any_axis(name)
            if term_id:
                return term_id
        return None

    def _named_on(self, axis: str, name: str) -> int | None:
        graph = self._terms.graph[axis]
        found = [] if is_made_up(name, graph) else graph.named(name)
        if len(found) == 1:
            return self._terms.ids[axis, found[0].code]
        return self._by_crosswalk(axis, name)

    def _named_on_any_axis(self, name: str) -> int | None:
        """Another system's categories say what went wrong, unless a crosswalk says otherwise."""
        by_name = (self._named_on(axis, name) for axis in self._subject_axes)
        by_crosswalk = (self._by_crosswalk(axis, name) for axis in self._terms.axes)
        return next(filter(None, by_name), None) or next(filter(None, by_crosswalk), None)

    def _by_crosswalk(self, axis: str, name: str) -> int | None:
        code = self._crosswalk_of(axis).get(fold(name), "")
        return self._terms.ids.get((axis, code))
