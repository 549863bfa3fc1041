"""The page that sets the retention rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.privacy.actions import save_retention
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.queries import expired
from pse_reporting.web.setup.retention.forms import RetentionForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs


@needs(Permission.ADMINISTER)
def retention(request: HttpRequest, user: User) -> HttpResponse:
    rules = Retention.current()
    form = RetentionForm(rules, posted(request))
    if form.is_valid():
        hold_everything = form.cleaned_data["hold_everything"]
        with form.showing_errors():
            with form.overwriting():
                save_retention(administrator=user, rules=rules, hold_everything=hold_everything)
            messages.success(request, "Saved.")
            return redirect("retention")
    context = {"form": form, "title": "Retention", "rules": rules, "due": expired(rules).count()}
    return render(request, "setup/retention/retention.html", context)
