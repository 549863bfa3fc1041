"""What publishing the draft taxonomy would do to terms, and to how many events."""

from dataclasses import asdict, dataclass

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Annotation
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.regroupings import regrouping_of

_MOST_TERMS_DESCRIBED = 200


@dataclass(frozen=True)
class TermChange:
    term: Term
    description: str
    events: int  # tagged with it, or with a term under it


@dataclass(frozen=True)
class DraftChanges:
    axes: list[Axis]
    added: int
    changed: int
    shown: list[TermChange]


def draft_changes() -> DraftChanges:
    live = catalogue()
    draft = draft_catalogue()
    edited_terms = [term for term in draft.terms.values() if term.draft]
    changed = [term for term in edited_terms if term.pk in live.terms]
    added = [term for term in edited_terms if term.pk not in live.terms]
    described = [*changed, *added][:_MOST_TERMS_DESCRIBED]
    return DraftChanges(
        axes=[axis for axis in draft.axes.values() if axis.draft],
        added=len(added),
        changed=len(changed),
        shown=[_change_to(term, live, draft) for term in described],
    )


def _change_to(term: Term, live: Catalogue, draft: Catalogue) -> TermChange:
    if term.pk not in live.terms:
        return TermChange(term, "New.", 0)
    before = live.graph[term.axis.name]
    after = draft.graph[term.axis.name]
    description = regrouping_of(before, after, term.code)
    if not description:
        old = asdict(before.terms[term.code])
        new = asdict(after.terms[term.code])
        edited_fields = [field.replace("_", " ") for field in new if old[field] != new[field]]
        description = f"Edited: {', '.join(edited_fields)}."
    if term.retired and not term.replaced_by:
        description += _warning_for_units(term, draft)
    return TermChange(term, description, _events_tagged_under(term, live))


def _warning_for_units(retired: Term, draft: Catalogue) -> str:
    units = Unit.objects.filter(terms__in=draft.with_merged(retired)).distinct()
    if not units:
        return ""
    names = ", ".join(unit.name for unit in units)
    return f" New events of these units will not get it, so give them another term: {names}."


def _events_tagged_under(term: Term, live: Catalogue) -> int:
    axis = live.graph[term.axis.name]
    codes = [code for code in axis.terms if code == term.code or term.code in axis.ancestors(code)]
    term_ids = [live.ids[term.axis.name, code] for code in codes]
    return Annotation.objects.filter(term__in=term_ids, removed_at=None).values("event").distinct().count()
