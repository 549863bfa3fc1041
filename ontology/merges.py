"""What merging a term does to the terms around it, and how that is undone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain

from ontology.graph import Axis, Term

TermsByCode = Mapping[str, Term]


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


def unmerged(axis: Axis, code: str, *, history: Iterable[TermsByCode]) -> Axis:
    """Take an axis, a merged term's code and the axis's earlier states, and return it with the merge undone.

    The states come oldest first. The term stays retired. It gets back its names, and those of its children
    that have not been moved since. TaxonomyError is raised if later changes would make that a loop.
    """
    children = axis.children(axis.current(code))
    holders = axis.replacements(code)
    chosen_parents: dict[str, tuple[str, ...]] = {child.code: () for child in children}
    own_names: dict[str, tuple[str, ...]] = {}
    for state in chain(history, [axis.terms]):
        for child_code in chosen_parents.keys() & state.keys():
            chosen_parents[child_code] = _still_chosen(chosen_parents[child_code], state[child_code], state)
        if code in state and not state[code].replaced_by:
            own_names = {holder: state[holder].synonyms for holder in holders if holder in state}

    undone = axis.with_terms(replace(child, parents=chosen_parents[child.code]) for child in children)
    undone = undone.with_terms([replace(undone.terms[code], replaced_by="")])
    undone = with_children_of_merged_terms_moved(undone)
    for holder in holders:
        without_names = _without_names(undone.terms[holder], code, undone, own_names.get(holder, ()))
        undone = undone.with_terms([without_names])
    return undone


def _parent_after_merges(axis: Axis, term: Term, parent: str) -> str:
    """A replacement that is itself under the merged term stays there, as do the terms between the two."""
    would_loop = term.code in axis.ancestors(parent)
    return parent if would_loop else axis.current(parent)


def _still_chosen(chosen_before: tuple[str, ...], child: Term, state: TermsByCode) -> tuple[str, ...]:
    """The parents that someone chose for the child, which a merge replaces with others but does not undo."""
    chosen = []
    for parent in child.parents:
        stands_for = [code for code in chosen_before if _current(state, code) == _current(state, parent)]
        chosen += stands_for or [parent]
    return _without_repeats(chosen)


def _current(state: TermsByCode, code: str) -> str:
    while state[code].replaced_by:
        code = state[code].replaced_by
    return code


def _without_names(holder: Term, code: str, axis: Axis, own_names: Iterable[str]) -> Term:
    """It keeps a name that it had before the merge, or has from another term that is merged into it."""
    kept = set(own_names)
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
