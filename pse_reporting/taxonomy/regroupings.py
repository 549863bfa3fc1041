"""Noting the changes in a release that alter what older events count under."""

from collections.abc import Iterable

import ontology
from pse_reporting.accounts.models import today
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Regrouping


def regrouping_of(before: ontology.Axis, after: ontology.Axis, code: str) -> str:
    """How a change alters what the term's events count under. Empty if it does not."""
    sentences = [_change_of_name_or_place(before, after, code), _change_of_status(before, after, code)]
    return " ".join(filter(None, sentences))


def note_regroupings(before: ontology.Axis, after: ontology.Axis) -> None:
    """Store a note for each term that a release regrouped, tied to every term whose count it changes."""
    term_ids = catalogue().ids
    for code in before.terms:
        change_of_name_or_place = _change_of_name_or_place(before, after, code)
        change_of_status = _change_of_status(before, after, code)
        if not (change_of_name_or_place or change_of_status):
            continue
        affected_ids = {term_ids[after.name, affected] for affected in _affected_codes(before, after, code)}
        if change_of_name_or_place:
            note = Regrouping.objects.create(day=today(), description=change_of_name_or_place)
            note.affects.set(affected_ids)
        if change_of_status:
            _note_status(term_ids[after.name, code], change_of_status, affected_ids)


def _note_status(term_id: int, description: str, affected_ids: set[int]) -> None:
    """The term's earlier note of this kind is no longer true, so the new one takes its place."""
    Regrouping.objects.filter(status_of=term_id).delete()
    note = Regrouping.objects.create(day=today(), description=description, status_of_id=term_id)
    note.affects.set(affected_ids)


def _affected_codes(before: ontology.Axis, after: ontology.Axis, code: str) -> set[str]:
    """A merged term's list is that of its replacement, so it changes whenever that does."""
    gained_or_lost_it = before.ancestors(code).symmetric_difference(after.ancestors(code))
    affected = {code, *gained_or_lost_it}
    merged_codes = {term.code for target in affected for term in after.merged_into(target)}
    return affected | merged_codes


def _change_of_name_or_place(before: ontology.Axis, after: ontology.Axis, code: str) -> str:
    old = before.terms[code]
    new = after.terms[code]
    sentences = []
    if new.label != old.label:
        sentences.append(f"“{old.label}” is now called “{new.label}”.")
    has_moved = _has_moved(before, after, code)
    if has_moved and new.parents:
        parents = _labels_of(after.terms[parent] for parent in new.parents)
        sentences.append(f"“{new.label}” moved under {parents}.")
    elif has_moved:
        sentences.append(f"“{new.label}” moved to the top level.")
    return " ".join(sentences)


def _has_moved(before: ontology.Axis, after: ontology.Axis, code: str) -> bool:
    """Following a parent into a merge, or out of one, is no move: the parent's note says what happened."""
    old = before.terms[code]
    new = after.terms[code]
    if new.replaced_by:  # Its events count where its replacement is.
        return False
    followed_a_merge = _current_parents(after, old) == _current_parents(after, new)
    followed_an_undoing = _current_parents(before, old) == _current_parents(before, new)
    return not (followed_a_merge or followed_an_undoing)


def _current_parents(axis: ontology.Axis, term: ontology.Term) -> set[str]:
    return {axis.current(parent) if parent in axis.terms else parent for parent in term.parents}


def _change_of_status(before: ontology.Axis, after: ontology.Axis, code: str) -> str:
    """Whether the term was merged, split or retired, or any of these was undone."""
    old = before.terms[code]
    new = after.terms[code]
    if new.replaced_by:
        if after.current(code) == before.current(code):
            return ""
        return f"“{new.label}” now counts as “{after.terms[after.current(code)].label}”."
    if old.replaced_by:
        target = after.terms[before.current(code)]
        state = "is retired" if new.retired else "is offered again"
        return f"“{new.label}” {state}, and its merge into “{target.label}” is undone."
    if new.retired == old.retired:
        return ""
    if new.retired:
        return _retirement(before, after, new)
    return f"“{new.label}” is offered again."


def _retirement(before: ontology.Axis, after: ontology.Axis, term: ontology.Term) -> str:
    """A term's count carries on while any term under it is offered."""
    children = after.offered_children(term.code)
    if not children:
        return f"“{term.label}” is no longer offered, so its count will fall."
    parts = [child for child in children if not _is_offered(before, child.code)]
    if parts:
        return f"“{term.label}” was split into {_labels_of(parts)}, whose events count under it."
    return f"“{term.label}” is retired, but the terms under it are offered and count under it."


def _is_offered(axis: ontology.Axis, code: str) -> bool:
    return code in axis.terms and not axis.terms[code].retired


def _labels_of(terms: Iterable[ontology.Term]) -> str:
    return " and ".join(f"“{term.label}”" for term in terms)
