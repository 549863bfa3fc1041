"""Asking the audit log."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.queries import latest_seal
from pse_reporting.privacy.audit_log.queries import audit_lines, entries_visible_to, narrow_entries
from pse_reporting.web.audit.forms import AuditForm
from pse_reporting.web.shared.guards import needs

_ENTRIES_A_PAGE = 50


@needs(Permission.AUDIT)
def audit(request: HttpRequest, user: User) -> HttpResponse:
    form = AuditForm(request.GET)
    visible = entries_visible_to(user).select_related("detail")
    entries = narrow_entries(visible, **form.cleaned_data) if form.is_valid() else visible.none()
    page = Paginator(entries, _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "lines": audit_lines(user, list(page)), "seal": latest_seal()}
    return render(request, "audit/audit.html", context)
