"""The pages that set the alerts and the deadline rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.actions import save_setting
from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.duties.actions import save_rule
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.web.setup.rules.forms import RuleForm, TriageSettingsForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs


@needs(Permission.ADMINISTER)
def triage_rules(request: HttpRequest, user: User) -> HttpResponse:
    installation = Installation.current()
    form = TriageSettingsForm(installation, posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_setting(administrator=user, row=installation)
            messages.success(request, "Saved.")
            return redirect("rules")
    context = {
        "form": form,
        "title": "Alerts and deadlines",
        "rules": DeadlineRule.objects.prefetch_related("terms"),
    }
    return render(request, "setup/rules/rules.html", context)


@needs(Permission.ADMINISTER)
def edit_rule(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    rule = get_object_or_404(DeadlineRule, pk=pk) if pk else DeadlineRule()
    title = rule.name or "Add a deadline rule"
    form = RuleForm(rule, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            save_rule(administrator=user, rule=rule, terms=form.cleaned_data["terms"])
            return redirect("rules")
    return render(request, "shared/forms/page.html", {"form": form, "title": title})
