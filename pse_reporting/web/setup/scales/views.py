"""The pages that set the harm levels and the risk matrix."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.scales.actions import save_harm_levels, save_risk_matrix
from pse_reporting.web.setup.scales.forms import HarmLevelsForm, RiskMatrixForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs


@needs(Permission.ADMINISTER)
def harm_levels(request: HttpRequest, user: User) -> HttpResponse:
    form = HarmLevelsForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_harm_levels(administrator=user, levels=form.levels())
            messages.success(request, "Saved.")
            return redirect("harm-levels")
    return render(request, "setup/scales/harm_levels.html", {"form": form, "title": "Harm levels"})


@needs(Permission.ADMINISTER)
def risk_matrix(request: HttpRequest, user: User) -> HttpResponse:
    form = RiskMatrixForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_risk_matrix(administrator=user, confirmed=form.confirmed, **form.chosen())
            messages.success(request, "Saved.")
            return redirect("risk-matrix")
    return render(request, "setup/scales/risk_matrix.html", {"form": form})
