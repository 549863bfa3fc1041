from django import forms
from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.audit.actions import SEARCHED, VIEWED
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.privacy.audit_log.queries import EVENT
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.forms import Form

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
