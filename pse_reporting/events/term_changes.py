"""What publishing the draft taxonomy would do to terms, and to how many events."""

from dataclasses import asdict, dataclass

from pse_reporting.events.models import Annotation
from pse_reporting.taxonomy.catalogue import catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.regroupings import regrouping_of

MOST_SHOWN = 200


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
    live, draft = catalogue(), draft_catalogue()
    terms = sorted(
        (term for term in draft.terms.values() if term.draft), key=lambda term: term.pk not in live.terms
    )
    changed = sum(term.pk in live.terms for term in terms)

    def change(term: Term) -> TermChange:
        if term.pk not in live.terms:
            return TermChange(term, "New.", 0)
        name, code = term.axis.name, term.code
        before, after = live.graph[name], draft.graph[name]
        old, new = asdict(before.terms[code]), asdict(after.terms[code])
        edited = ", ".join(field.replace("_", " ") for field in new if old[field] != new[field])
        under = [
            live.ids[name, other]
            for other in before.terms
            if other == code or code in before.ancestors(other)
        ]
        tagged = Annotation.objects.filter(term__in=under, removed_at=None).values("event").distinct()
        return TermChange(term, regrouping_of(before, after, code) or f"Edited: {edited}.", tagged.count())

    axes = [axis for axis in draft.axes.values() if axis.draft]
    return DraftChanges(axes, len(terms) - changed, changed, list(map(change, terms[:MOST_SHOWN])))
