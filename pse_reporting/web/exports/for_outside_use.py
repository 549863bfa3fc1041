"""An export for use outside the hospital, which a person reads first."""

import io
import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ontology import AxisKind
from ontology.tables import write_table
from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit import actions as audit
from pse_reporting.events.models import Event
from pse_reporting.events.queries import newest_first, overseen_by, with_details
from pse_reporting.limits import EVENTS_AN_OUTSIDE_EXPORT
from pse_reporting.privacy.queries import MARK
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.events.filters import filtered
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.identifiers import Marked
from pse_reporting.web.shared.picker import as_id

_COLUMNS = ["year", "kind", "harm", "terms", "narrative"]


@needs(Permission.REVIEW)
def outside_export(request: HttpRequest, user: User) -> HttpResponse:
    events = newest_first(with_details(filtered(request, user, overseen_by(user))[0]))
    if request.method == "POST":  # only those that were on the page, and so were read
        events = events.filter(pk__in=list(map(as_id, request.POST.getlist("event"))))
    shown = list(events[:EVENTS_AN_OUTSIDE_EXPORT])
    marked = Marked.each_of({str(event.pk): event.narrative for event in shown})
    texts = list(zip(shown, marked, strict=True))
    if request.method != "POST":
        return render(request, "exports/for_outside_use.html", {"texts": texts, "count": events.count()})
    kept, file = set(request.POST.getlist("keep")), io.StringIO()
    more = sorted(
        filter(None, map(str.strip, request.POST.get("more", "").splitlines())), key=len, reverse=True
    )
    missed = re.compile(
        "|".join(rf"(?<!\w){re.escape(words)}(?!\w)" for words in more) or "(?!)", re.IGNORECASE
    )
    write_table(
        file,
        _COLUMNS,
        ([*_facts(event), missed.sub(MARK, text.keeping(kept))] for event, text in texts),
    )
    audit.record(user, "reports.exported", Installation.current(), ["for outside use"])
    disposition = {"Content-Disposition": 'attachment; filename="events-for-outside-use.csv"'}
    return HttpResponse(file.getvalue().encode("utf-8-sig"), "text/csv", headers=disposition)


def _facts(event: Event) -> list[str]:
    """No reference, day or unit, nor the unit's terms."""
    terms = catalogue()
    told = [term.label for term in map(terms.current, event.term_ids()) if term.axis.kind != AxisKind.UNIT]
    return [str(event.day.year) if event.day else "", event.kind, event.harm, ";".join(told)]
