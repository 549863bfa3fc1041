"""Terms, the frozen and acyclic graph that they form on an axis, and a taxonomy as a set of axes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from graphlib import CycleError, TopologicalSorter
from types import MappingProxyType
from typing import Any

from ontology.text import fold

MAX_DEPTH = 50
MAX_CODE_LENGTH = 100
MAX_LABEL_LENGTH = 250

# Starter terms that now have plainer labels, by code. Hospitals' files may still use these.
FORMER_LABELS = {"ET01": "Active error", "ET09": "Latent condition"}


class AxisKind(StrEnum):
    """What an axis describes. It takes one of these values, and returns the member."""

    SUBJECT = "subject"  # What went wrong, which a precedent must share.
    CIRCUMSTANCE = "circumstance"  # What else the reporter knows.
    REVIEW = "review"  # An officer's analysis.
    REMEDY = "remedy"  # The kind of fix that an officer records.
    UNIT = "unit"  # What follows from where it happened, and is no match by itself.

    @property
    def asked_of_reporter(self) -> bool:
        """Return whether the report form asks for terms of this kind."""
        return self in (AxisKind.SUBJECT, AxisKind.CIRCUMSTANCE)


@dataclass(frozen=True)
class Term:
    """One term of an axis. It takes a stable code and a label, and may take the rest.

    `parents` and `replaced_by` hold codes of the same axis. `hint` tells a reporter what to mention, and
    `solutions` lists what commonly helps. A retired term is no longer offered.
    """

    code: str
    label: str
    parents: tuple[str, ...] = ()
    definition: str = ""
    synonyms: tuple[str, ...] = ()
    hint: str = ""
    solutions: tuple[str, ...] = ()
    retired: bool = False
    replaced_by: str = ""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Term":
        """Take plain values by field, and return the term. Lists may stand for tuples, and no code for ""."""
        values: dict[str, Any] = {"code": ""}
        for name, value in fields.items():
            if isinstance(value, list):
                values[name] = tuple(dict.fromkeys(value))
            else:
                values[name] = value
        return cls(**values)


class TaxonomyError(ValueError):
    """Terms do not form an axis. It takes a message, and the code and the field of the term at fault."""

    def __init__(self, message: str, code: str, field: str) -> None:
        super().__init__(message)
        self.code = code
        self.field = field


class Axis:
    """A graph of terms that never changes, with `terms` holding them by code.

    `parents_first` has every code, after those of its parents.
    It takes a name, the terms, the kind, and the question that a form asks for it. It raises TaxonomyError
    for a loop, for an unknown parent or replacement, and for more than MAX_DEPTH levels.
    A method that takes a code raises KeyError for one that the axis lacks, unless it says otherwise.
    """

    def __init__(
        self, name: str, terms: Iterable[Term], kind: AxisKind = AxisKind.SUBJECT, question: str = ""
    ) -> None:
        self.name = name
        self.kind = kind
        self.question = question
        self.terms: Mapping[str, Term] = MappingProxyType({term.code: term for term in terms})
        self._ancestors = self._work_out_ancestors()
        self.parents_first = tuple(self._ancestors)
        self._current = self._follow_replacements()

        self._merged_into: dict[str, list[Term]] = defaultdict(list)
        for term in self.terms.values():
            if term.replaced_by:
                self._merged_into[self.current(term.code)].append(term)

        self._children: dict[str | None, list[Term]] = defaultdict(list)
        self._named: dict[str, list[Term]] = defaultdict(list)
        for term in sorted(self.terms.values(), key=lambda term: fold(term.label)):
            for spelling in {fold(term.code), fold(term.label)}:
                self._named[spelling].append(term)
            for parent in term.parents or [None]:
                self._children[parent].append(term)

    def with_terms(self, terms: Iterable[Term]) -> "Axis":
        """Take terms, and return a new axis with each added, or in the place of the term with its code."""
        return Axis(self.name, [*self.terms.values(), *terms], self.kind, self.question)

    def current(self, code: str) -> str:
        """Take a code, and return the one that it counts under: its own, or its last replacement's."""
        return self._current[code]

    def replacements(self, code: str) -> list[str]:
        """Take a code, and return that of the term it was merged into, and so on to its current term."""
        codes = []
        term = self.terms[code]
        while term.replaced_by:
            term = self.terms[term.replaced_by]
            codes.append(term.code)
        return codes

    def merged_into(self, code: str) -> list[Term]:
        """Take any code, and return the other terms whose current term it is."""
        return list(self._merged_into.get(code, ()))

    def ancestors(self, code: str) -> frozenset[str]:
        """Take a code, and return the codes of its current term and of everything above that."""
        return self._ancestors[self.current(code)]

    def descendants(self, code: str) -> set[str]:
        """Take a code, and return the codes of every term that counts under it, its own included."""
        target = self.current(code)
        return {candidate for candidate in self.terms if target in self.ancestors(candidate)}

    def needed_by(self, codes: Iterable[str]) -> set[str]:
        """Take codes, and return them with all that an axis must also hold: parents and replacements."""
        needed: set[str] = set()
        waiting = list(codes)
        while waiting:
            term = self.terms[waiting.pop()]
            if term.code in needed:
                continue
            needed.add(term.code)
            waiting += term.parents
            if term.replaced_by:
                waiting.append(term.replaced_by)
        return needed

    def children(self, code: str | None) -> list[Term]:
        """Take any code, or None for the axis itself, and return the terms directly under it, by label."""
        return list(self._children.get(code, ()))

    def offered_children(self, code: str | None) -> list[Term]:
        """Take what `children` takes, and return its terms, with their own children for retired ones."""
        offered: dict[str, Term] = {}
        passed_over: set[str] = set()
        waiting = [code]
        while waiting:
            for term in self.children(waiting.pop()):
                if not term.retired:
                    offered[term.code] = term
                elif term.code not in passed_over:
                    passed_over.add(term.code)
                    waiting.append(term.code)
        return list(offered.values())

    def path(self, code: str) -> list[Term]:
        """Take a code, and return the terms from the top down to its own, by way of first parents."""
        term = self.terms[code]
        if not term.parents:
            return [term]
        return [*self.path(term.parents[0]), term]

    def named(self, text: str) -> list[Term]:
        """Take a code or a label in any letter case, and return the terms that it could mean, if any.

        Retired terms are returned only where no other has the name.
        """
        if text in self.terms:
            return [self.terms[text]]
        found = self._named.get(fold(text)) or self._formerly_named(text)
        in_use = [term for term in found if not term.retired]
        return in_use or list(found)

    def _formerly_named(self, text: str) -> list[Term]:
        """The synonym tells the starter's term from one of the hospital's own that has its code."""
        for code, label in FORMER_LABELS.items():
            if fold(label) == fold(text) and code in self.terms and label in self.terms[code].synonyms:
                return [self.terms[code]]
        return []

    def in_common(self, first: Collection[str], second: Collection[str]) -> tuple[list[Term], list[Term]]:
        """Take two sets of codes, and return two lists of terms, each in the order of their codes.

        The first has the terms that the sets share. The second has their other lowest shared ancestors.
        """
        same = {self.current(code) for code in first} & {self.current(code) for code in second}
        shared = self._with_ancestors(first) & self._with_ancestors(second)
        implied: set[str] = set()
        for code in shared:
            implied |= self._ancestors[code] - {code}
        lowest = shared - implied - same
        return self._terms_by_code(same), self._terms_by_code(lowest)

    def _with_ancestors(self, codes: Collection[str]) -> set[str]:
        return {ancestor for code in codes for ancestor in self.ancestors(code)}

    def _terms_by_code(self, codes: set[str]) -> list[Term]:
        return [self.terms[code] for code in sorted(codes)]

    def _work_out_ancestors(self) -> dict[str, frozenset[str]]:
        parents_of = {term.code: term.parents for term in self.terms.values()}
        ancestors: dict[str, frozenset[str]] = {}
        depths: dict[str, int] = {}
        for code in self._targets_first("parents", parents_of):
            parents = parents_of[code]
            depths[code] = 1 + max((depths[parent] for parent in parents), default=0)
            if depths[code] > MAX_DEPTH:
                raise TaxonomyError(f"Terms can be at most {MAX_DEPTH} levels deep.", code, "parents")
            inherited = [ancestors[parent] for parent in parents]
            ancestors[code] = frozenset([code]).union(*inherited)
        return ancestors

    def _follow_replacements(self) -> dict[str, str]:
        replacement_of = {
            term.code: (term.replaced_by,) if term.replaced_by else () for term in self.terms.values()
        }
        current: dict[str, str] = {}
        for code in self._targets_first("replaced_by", replacement_of):
            current[code] = current.get(self.terms[code].replaced_by, code)
        return current

    def _targets_first(self, field: str, targets_of: Mapping[str, tuple[str, ...]]) -> list[str]:
        """Every code, after those that its `field` points to."""
        for code, targets in targets_of.items():
            for target in targets:
                if target not in self.terms:
                    raise TaxonomyError(f"“{target}” is not a term of {self.name}.", code, field)
        try:
            return list(TopologicalSorter(targets_of).static_order())
        except CycleError as error:
            cycle: list[str] = error.args[1]
            path = " → ".join(self.terms[code].label for code in cycle)
            raise TaxonomyError(f"This would make a loop: {path}.", cycle[0], field) from None


Taxonomy = Mapping[str, Axis]  # Axes by name.
Tags = Mapping[str, Collection[str]]  # Term codes by the name of their axis.
