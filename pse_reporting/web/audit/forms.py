"""The question that is put to the audit log."""

from django import forms

from pse_reporting.limits import NAME_LENGTH
from pse_reporting.privacy.audit_log.queries import KINDS_OF_ENTRY
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.forms import Form

_KIND_CHOICES = [("", "Anything"), *((kind, kind) for kind in KINDS_OF_ENTRY)]


class AuditForm(Form):
    who = forms.CharField(label="Who (name or username)", max_length=NAME_LENGTH, required=False)
    did = forms.ChoiceField(choices=_KIND_CHOICES, required=False)
    about = forms.CharField(label="Event or username", max_length=NAME_LENGTH, required=False)
    since = forms.DateField(label="From", widget=DateInput, required=False)
    until = forms.DateField(label="To", widget=DateInput, required=False)
