"""An axis is a frozen, acyclic graph of terms. A taxonomy is a set of axes."""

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


class AxisKind(StrEnum):
    SUBJECT = "subject"  # what went wrong, which a precedent must share
    CIRCUMSTANCE = "circumstance"  # what else the reporter knows
    REVIEW = "review"  # an officer's analysis
    REMEDY = "remedy"  # the kind of fix that an officer records
    UNIT = "unit"  # follows from where it happened, and is no match by itself

    @property
    def asked_of_reporter(self) -> bool:
        return self in (AxisKind.SUBJECT, AxisKind.CIRCUMSTANCE)


@dataclass(frozen=True)
class Term:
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
        """From plain values, in which lists may stand for tuples and the code may be still to come."""
        values: dict[str, Any] = {"code": ""}
        for name, value in fields.items():
            values[name] = tuple(dict.fromkeys(value)) if isinstance(value, list) else value
        return cls(**values)


class TaxonomyError(ValueError):
    def __init__(self, message: str, code: str, field: str) -> None:
        super().__init__(message)
        self.code = code
        self.field = field


class Axis:
    def __init__(
        self, name: str, terms: Iterable[Term], kind: AxisKind = AxisKind.SUBJECT, question: str = ""
    ) -> None:
        self.name = name
        self.kind = kind
        self.question = question
        self.terms: Mapping[str, Term] = MappingProxyType({term.code: term for term in terms})

        self._ancestors: dict[str, frozenset[str]] = {}
        depth: dict[str, int] = {}
        for code in self._in_order("parents", {term.code: term.parents for term in self.terms.values()}):
            parents = self.terms[code].parents
            depth[code] = 1 + max((depth[parent] for parent in parents), default=0)
            if depth[code] > MAX_DEPTH:
                raise TaxonomyError(f"Terms can be at most {MAX_DEPTH} levels deep.", code, "parents")
            self._ancestors[code] = frozenset([code]).union(*(self._ancestors[p] for p in parents))

        self._current: dict[str, str] = {}
        replacements = {t.code: (t.replaced_by,) if t.replaced_by else () for t in self.terms.values()}
        for code in self._in_order("replaced_by", replacements):
            self._current[code] = self._current.get(self.terms[code].replaced_by, code)

        self._children: dict[str | None, list[Term]] = defaultdict(list)
        self._named: dict[str, list[Term]] = defaultdict(list)
        for term in sorted(self.terms.values(), key=lambda term: fold(term.label)):
            for spelling in {fold(term.code), fold(term.label)}:
                self._named[spelling].append(term)
            for parent in term.parents or [None]:
                self._children[parent].append(term)

    def _in_order(self, field: str, edges: Mapping[str, tuple[str, ...]]) -> list[str]:
        for code, targets in edges.items():
            for target in targets:
                if target not in self.terms:
                    raise TaxonomyError(f"“{target}” is not a term of {self.name}.", code, field)
        try:
            return list(TopologicalSorter(edges).static_order())
        except CycleError as error:
            cycle: list[str] = error.args[1]
            path = " → ".join(self.terms[code].label for code in cycle)
            raise TaxonomyError(f"This would make a loop: {path}.", cycle[0], field) from None

    def current(self, code: str) -> str:
        """The term that this one counts under: itself, or the end of its chain of replacements."""
        return self._current[code]

    def ancestors(self, code: str) -> frozenset[str]:
        """The current term and everything above it."""
        return self._ancestors[self.current(code)]

    def needed_by(self, codes: Iterable[str]) -> set[str]:
        """These terms, and all that an axis must hold with them: their parents and replacements, in turn."""
        needed: set[str] = set()
        waiting = list(codes)
        while waiting:
            term = self.terms[waiting.pop()]
            if term.code not in needed:
                needed.add(term.code)
                waiting += term.parents
                if term.replaced_by:
                    waiting.append(term.replaced_by)
        return needed

    def descendants(self, code: str) -> set[str]:
        """Every term that counts under this one, itself included."""
        target = self.current(code)
        return {other for other in self.terms if target in self.ancestors(other)}

    def children(self, code: str | None) -> list[Term]:
        """The terms directly under a term, or under the axis for None, by label."""
        return list(self._children.get(code, ()))

    def offered_children(self, code: str | None) -> list[Term]:
        """The same without retired terms, whose own children take their place."""
        offered: dict[str, Term] = {}
        waiting, passed = [code], set()
        while waiting:
            for term in self.children(waiting.pop()):
                if not term.retired:
                    offered[term.code] = term
                elif term.code not in passed:
                    passed.add(term.code)
                    waiting.append(term.code)
        return list(offered.values())

    def path(self, code: str) -> list[Term]:
        """The way down to a term through first parents."""
        term = self.terms[code]
        return [*self.path(term.parents[0]), term] if term.parents else [term]

    def named(self, text: str) -> list[Term]:
        """The terms that a code or label could mean, in any letter case."""
        if text in self.terms:
            return [self.terms[text]]
        found = self._named.get(fold(text), [])
        return [term for term in found if not term.retired] or list(found)

    def in_common(self, first: Collection[str], second: Collection[str]) -> tuple[list[Term], list[Term]]:
        """The terms that two sets share, and the lowest shared ancestors that those do not imply."""
        same = {self.current(code) for code in first} & {self.current(code) for code in second}
        shared = self._closure(first) & self._closure(second)
        implied = {above for code in shared for above in self._ancestors[code] if above != code}
        return [self.terms[c] for c in sorted(same)], [self.terms[c] for c in sorted(shared - implied - same)]

    def _closure(self, codes: Collection[str]) -> set[str]:
        return {ancestor for code in codes for ancestor in self.ancestors(code)}


Taxonomy = Mapping[str, Axis]
Tags = Mapping[str, Collection[str]]  # axis name -> term codes
