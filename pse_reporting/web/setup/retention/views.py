"""The retention rules."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.holds import everything_is_held
from pse_reporting.operations.models import Retention
from pse_reporting.privacy.retention import expired
from pse_reporting.privacy.retention_rules import save_retention
from pse_reporting.web.shared.forms import RowForm, posted
from pse_reporting.web.shared.guards import needs


def _years(label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text="Empty keeps them for ever.", min_value=1, max_value=100, required=False
    )


class RetentionForm(RowForm):
    serious_years = _years("Years to keep events with moderate harm or worse")
    years = _years("Years to keep the others")
    hold_everything = forms.BooleanField(
        label="Legal hold on everything",
        help_text="From then on, no event is deleted, no name is removed and no import is undone.",
        required=False,
    )

    def read_row(self) -> dict[str, Any]:
        return super().read_row() | {"hold_everything": everything_is_held()}


@needs(Permission.ADMINISTER)
def retention(request: HttpRequest, user: User) -> HttpResponse:
    rules = Retention.current()
    form = RetentionForm(rules, posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_retention(
                    administrator=user, rules=rules, hold_everything=form.cleaned_data["hold_everything"]
                )
            messages.success(request, "Saved.")
            return redirect("retention")
    context = {"form": form, "title": "Retention", "rules": rules, "due": expired(rules).count()}
    return render(request, "setup/retention.html", context)
