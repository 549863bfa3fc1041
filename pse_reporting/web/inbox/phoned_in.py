"""Filing a report for someone who has phoned it in."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import take_by_phone
from pse_reporting.web.report.forms import ReportForm
from pse_reporting.web.shared.forms import as_uuid, posted
from pse_reporting.web.shared.guards import needs


class PhonedInForm(ReportForm):
    key = forms.CharField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["photos"]
        self.fields["identity"].label = "Who may know the caller's name?"
        self.fields["name"].label = "The caller's name"
        self.fields["name"].help_text = ""


@needs(Permission.REVIEW)
def phoned_in(request: HttpRequest, user: User) -> HttpResponse:
    form = PhonedInForm(posted(request))
    if form.is_valid():
        key = as_uuid(form.cleaned_data.pop("key"))
        with form.showing_errors():
            receipt = take_by_phone(officer=user, key=key, **form.filing())
            return render(request, "report/phoned_in_receipt.html", {"receipt": receipt})
    return render(request, "report/phoned_in.html", {"form": form})
