"""Asking the audit log."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import SEARCHED
from pse_reporting.audit.models import Entry
from pse_reporting.audit.queries import latest_seal
from pse_reporting.privacy.audit_log.queries import entries_visible_to, sees_every_event, subject_names
from pse_reporting.web.audit.forms import AuditForm
from pse_reporting.web.shared.guards import needs


@needs(Permission.AUDIT)
def audit(request: HttpRequest, user: User) -> HttpResponse:
    form = AuditForm(request.GET)
    page = Paginator(form.narrow(entries_visible_to(user)).select_related("detail"), 50).get_page(
        request.GET.get("page")
    )

    people = User.objects.in_bulk([entry.actor_id for entry in page])
    subjects = subject_names(user, page)
    reads_words = sees_every_event(user)
    rows = [
        {
            "at": entry.at,
            "who": people.get(entry.actor_id or 0, "A command, or the worker"),
            "did": entry.verb.replace(".", ": ").replace("_", " "),
            "fields": entry.fields,
            "what": subjects[entry.subject_type, entry.subject_id],
            "words": _words(entry, reads_words or entry.actor_id == user.pk),
        }
        for entry in page
    ]
    return render(
        request, "audit/audit.html", {"form": form, "page": page, "rows": rows, "seal": latest_seal()}
    )


def _words(entry: Entry, reads_searches: bool) -> str:
    """What was changed in an event is in its own history, for those who may open it."""
    is_open = (
        reads_searches
        if entry.verb == SEARCHED
        else entry.subject_type.startswith(("accounts.", "operations."))
    )
    return entry.detail.text if is_open and hasattr(entry, "detail") else ""
