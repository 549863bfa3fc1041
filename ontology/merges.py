"""What merging a term does to the terms around it, and how that is undone."""

from collections.abc import Iterable
from dataclasses import replace

from ontology.graph import Axis, Term


def merged(axis: Axis, code: str, *, into: str) -> Axis:
    """Take an axis and two codes, and return it with the first term's names and children at the second."""
    old = axis.terms[code]
    target = axis.terms[into]
    synonyms = _without_repeats([*target.synonyms, *_names_of(old)])
    changed = [replace(old, retired=True, replaced_by=into), replace(target, synonyms=synonyms)]
    return with_children_of_merged_terms_moved(axis.with_terms(changed))


def with_children_of_merged_terms_moved(axis: Axis) -> Axis:
    """Take an axis, and return one in which what was under a merged term is under its replacement.

    A file can state a merge and leave the children, whose events would then count under neither term.
    """
    moved = []
    for term in axis.terms.values():
        parents = _without_repeats(_parent_after_merges(axis, term, parent) for parent in term.parents)
        if parents != term.parents:
            moved.append(replace(term, parents=parents))
    return axis.with_terms(moved) if moved else axis


def unmerged(axis: Axis, code: str, *, before_merge: Axis) -> Axis:
    """Take an axis, a merged term's code and the axis before the merge, and return it with that undone.

    The term stays retired. It gets back its names, and those children that have not been moved since.
    """
    undone = axis.with_terms([replace(axis.terms[code], replaced_by="")])
    undone = undone.with_terms(_returned_children(undone, code, axis.current(code), before_merge))
    for holder in axis.replacements(code):
        undone = undone.with_terms([_without_names(undone.terms[holder], code, undone, before_merge)])
    return undone


def _parent_after_merges(axis: Axis, term: Term, parent: str) -> str:
    """A replacement that is itself under the merged term stays there, as do the terms between the two."""
    would_loop = term.code in axis.ancestors(parent)
    return parent if would_loop else axis.current(parent)


def _returned_children(axis: Axis, code: str, target: str, before_merge: Axis) -> list[Term]:
    children = []
    for child in axis.children(target):
        if child.code not in before_merge.terms:
            continue
        former_parents = [axis.current(parent) for parent in before_merge.terms[child.code].parents]
        if code not in former_parents:
            continue
        returned = [parent for parent in former_parents if parent in (code, target)]
        parents = []
        for parent in child.parents:
            parents += returned if parent == target else [parent]
        children.append(replace(child, parents=_without_repeats(parents)))
    return children


def _without_names(holder: Term, code: str, axis: Axis, before_merge: Axis) -> Term:
    """It keeps a name that it had before the merge, or has from another term that is merged into it."""
    kept = set(before_merge.terms[holder.code].synonyms) if holder.code in before_merge.terms else set()
    for other in axis.terms.values():
        if other.replaced_by == holder.code:
            kept.update(_names_of(other))
    returned = set(_names_of(axis.terms[code])) - kept
    return replace(holder, synonyms=tuple(name for name in holder.synonyms if name not in returned))


def _names_of(term: Term) -> list[str]:
    label = term.label.replace(";", ",")  # a synonym cannot have a semicolon
    return [label, *term.synonyms]


def _without_repeats(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))
