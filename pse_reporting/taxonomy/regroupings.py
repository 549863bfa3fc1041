"""Noting the changes in a release that alter what older events count under."""

import ontology
from pse_reporting.accounts.models import today
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Regrouping


def regrouping_of(before: ontology.Axis, after: ontology.Axis, code: str) -> str:
    """How a change alters what the term's events count under. Empty if it does not."""
    old = before.terms[code]
    new = after.terms[code]
    if new.replaced_by != old.replaced_by:
        counts_as = after.terms[after.current(code)]
        return f"“{new.label}” now counts as “{counts_as.label}”."
    if set(new.parents) != set(old.parents):
        if not new.parents:
            return f"“{new.label}” moved to the top level."
        parents = " and ".join(f"“{after.terms[parent].label}”" for parent in new.parents)
        return f"“{new.label}” moved under {parents}."
    if new.label != old.label:
        return f"“{old.label}” is now called “{new.label}”."
    if new.retired and not old.retired:
        return f"“{new.label}” is no longer offered, so its count will fall."
    return ""


def note_regroupings(before: ontology.Axis, after: ontology.Axis) -> None:
    """Store a note for each term that a release regrouped, tied to every term whose count it changes."""
    term_ids = catalogue().ids
    day = today()
    for code in before.terms:
        description = regrouping_of(before, after, code)
        if not description:
            continue
        gained_or_lost_it = before.ancestors(code).symmetric_difference(after.ancestors(code))
        regrouping = Regrouping.objects.create(day=day, description=description)
        regrouping.affects.set(term_ids[after.name, affected] for affected in {code, *gained_or_lost_it})
