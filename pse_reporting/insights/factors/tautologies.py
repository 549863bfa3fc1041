"""Edges that only say one thing twice, because two axes each have a term for it."""

from collections.abc import Mapping

from narrative.words import hashes
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.models import Term

TAUTOLOGY = "tautology"  # This is stored as an edge's flaw.
SHARE_THAT_REPEATS_AN_EDGE = 0.7
_FEWEST_NAMES_WITHIN = 2

_Name = frozenset[int]  # These are the stems of a label or a synonym.


def is_tautology(
    source: Term, target: Term, events_by_target: Mapping[Term, float], taxonomy: Catalogue
) -> bool:
    """Whether the source says the same as the target, or as a term under it with most of the edge's events.

    `events_by_target` counts the events that have both the source and each target.
    """
    enough = SHARE_THAT_REPEATS_AN_EDGE * events_by_target[target]
    for term, events in events_by_target.items():
        if events >= enough and target in taxonomy.ancestors(term) and say_the_same(source, term):
            return True
    return False


def say_the_same(first: Term, second: Term) -> bool:
    if _names_of(first) & _names_of(second):
        return True
    return _is_named_within(first, second) or _is_named_within(second, first)


def _is_named_within(term: Term, other: Term) -> bool:
    """One word in common is too little: "fatigue" is in "Alert fatigue" as well as in "Staff fatigue"."""
    other_names = _names_of(other)
    within = [name for name in _names_of(term) if any(name <= other_name for other_name in other_names)]
    label = frozenset(hashes(other.label))
    return len(within) >= _FEWEST_NAMES_WITHIN and any(name <= label for name in within)


def _names_of(term: Term) -> set[_Name]:
    names = {frozenset(hashes(name)) for name in (term.label, *term.synonyms)}
    return names - {frozenset()}
