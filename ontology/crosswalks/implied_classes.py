"""The outside classes that an event is in because of a term, whatever has been merged or added since."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ontology.crosswalks.correspondences import Correspondence, MatchType
from ontology.graph import Axis

# With these matches, an event that has our term is also in the outside class.
_IMPLIED = (MatchType.EXACT, MatchType.CLOSE, MatchType.BROAD)

_Classes = dict[str, Correspondence]  # By the code of the outside class.


def implied_classes(axis: Axis, correspondences: Iterable[Correspondence]) -> dict[str, list[Correspondence]]:
    """Take an axis and correspondences, and return by code those that are true of an event with that term.

    In each scheme, a term's own exact, close and broad matches decide. A term with none takes those of the
    terms above it, and those on which the terms merged into it agree. A merged term keeps its classes, and
    gains its replacement's. Each correspondence names the term for which it was stated.
    """
    by_system = defaultdict(list)
    for correspondence in correspondences:
        if correspondence.axis == axis.name:
            by_system[correspondence.system].append(correspondence)

    by_code: dict[str, list[Correspondence]] = defaultdict(list)
    for of_one_system in by_system.values():
        scheme = _Scheme(axis, of_one_system)
        for code in axis.terms:
            by_code[code] += scheme.implied_by(code)
    return dict(by_code)


class _Scheme:
    """One axis's correspondences to one outside scheme."""

    def __init__(self, axis: Axis, correspondences: Iterable[Correspondence]) -> None:
        self._axis = axis
        self._own: dict[str, _Classes] = defaultdict(dict)
        self._not_implied: dict[str, set[str]] = defaultdict(set)
        for correspondence in correspondences:
            if correspondence.match in _IMPLIED:
                self._own[correspondence.code][correspondence.target] = correspondence
            else:
                self._not_implied[correspondence.code].add(correspondence.target)

        # The classes that each term would have if nothing had been merged, and those that it has.
        self._without_merges: dict[str, _Classes] = {}
        self._with_merges: dict[str, _Classes] = {}
        for code in axis.parents_first:
            self._without_merges[code] = self._own_or(code, self._of_parents(code, self._without_merges))
        for code in axis.parents_first:
            passed_on = self._of_parents(code, self._with_merges) | self._agreed_by_merged_terms(code)
            self._with_merges[code] = self._own_or(code, passed_on)

    def implied_by(self, code: str) -> list[Correspondence]:
        classes: _Classes = {}
        for step in (code, *self._axis.replacements(code)):
            for target, correspondence in self._with_merges[step].items():
                classes.setdefault(target, correspondence)
        return list(classes.values())

    def _own_or(self, code: str, passed_on: _Classes) -> _Classes:
        """A class that is stated to be narrower than the term, or merely related, is never passed on."""
        if self._own[code]:
            return self._own[code]
        return {
            target: replace(correspondence, match=MatchType.BROAD)
            for target, correspondence in passed_on.items()
            if target not in self._not_implied[code]
        }

    def _of_parents(self, code: str, classes_by_code: dict[str, _Classes]) -> _Classes:
        classes: _Classes = {}
        for parent in self._axis.terms[code].parents:
            classes |= classes_by_code[parent]
        return classes

    def _agreed_by_merged_terms(self, code: str) -> _Classes:
        """A term that took over both falls and burns does not say which of the two an event was."""
        of_each = [self._without_merges[term.code] for term in self._axis.merged_into(code)]
        mapped = [classes for classes in of_each if classes]
        if not mapped:
            return {}
        return {
            target: correspondence
            for target, correspondence in mapped[0].items()
            if all(target in classes for classes in mapped)
        }
