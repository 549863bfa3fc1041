"""Asking the audit log."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.audit.chain import latest_seal
from pse_reporting.audit.log import SEARCHED, VIEWED
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.privacy.oversight import EVENT, entries_visible_to, sees_every_event
from pse_reporting.web.audit.subjects import subject_names
from pse_reporting.web.shared.forms import DateInput, Form
from pse_reporting.web.shared.guards import needs

_USER = User._meta.label_lower
_KINDS = {
    "Viewed": Q(verb=VIEWED),
    "Searched": Q(verb=SEARCHED),
    "Exported": Q(verb__endswith=".exported") | Q(verb=SEARCHED, subject_id__startswith="/events/export/"),
    "Signed in": Q(verb__in=["user.signed_in", "user.sign_in_failed"]),
}
_KINDS["Changed"] = ~Q(*_KINDS.values(), _connector=Q.OR)


class AuditForm(Form):
    who = forms.CharField(label="Who (name or username)", max_length=NAME_LENGTH, required=False)
    did = forms.ChoiceField(choices=[("", "Anything"), *((kind, kind) for kind in _KINDS)], required=False)
    about = forms.CharField(label="Event or username", max_length=NAME_LENGTH, required=False)
    since = forms.DateField(label="From", widget=DateInput, required=False)
    until = forms.DateField(label="To", widget=DateInput, required=False)

    def narrow(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        if not self.is_valid():
            return entries.none()
        chosen = self.cleaned_data
        if who := chosen["who"]:
            entries = entries.filter(
                actor_id__in=User.objects.filter(Q(name__icontains=who) | Q(username__iexact=who))
            )
        if about := chosen["about"]:
            events = Event.objects.filter(reference__in=[about, about.upper()]).values_list("pk", flat=True)
            users = User.objects.filter(username__iexact=about).values_list("pk", flat=True)
            entries = entries.filter(
                Q(subject_type=EVENT, subject_id__in=list(events))
                | Q(subject_type=_USER, subject_id__in=list(users))
                | Q(verb="event.expired", fields__0__iexact=about)
            )
        days = {"at__date__gte": chosen["since"], "at__date__lte": chosen["until"]}
        return entries.filter(
            _KINDS.get(chosen["did"], Q()), **{name: day for name, day in days.items() if day}
        )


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
        request, "setup/audit.html", {"form": form, "page": page, "rows": rows, "seal": latest_seal()}
    )


def _words(entry: Entry, reads_searches: bool) -> str:
    """What was changed in an event is in its own history, for those who may open it."""
    is_open = (
        reads_searches
        if entry.verb == SEARCHED
        else entry.subject_type.startswith(("accounts.", "operations."))
    )
    return entry.detail.text if is_open and hasattr(entry, "detail") else ""
