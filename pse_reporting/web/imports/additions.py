"""An administrator accepts or declines the units and terms that officers' imports have brought."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.exchange.imports.actions import accept_additions, decline_additions
from pse_reporting.exchange.imports.queries import unaccepted_additions
from pse_reporting.web.imports.forms import AdditionsForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id

_MOST_SHOWN = 500


@needs(Permission.ADMINISTER)
def additions(request: HttpRequest, user: User) -> HttpResponse:
    shows_declined = "declined" in request.GET
    listed = unaccepted_additions().filter(declined=shows_declined)
    shown = list(listed[:_MOST_SHOWN])
    ticked = [addition.pk for addition in shown] if "all" in request.GET else []
    form = AdditionsForm(posted(request), initial={"chosen": ticked})
    form.offer(shown, label="Declined" if shows_declined else "Waiting for you")
    if form.is_valid():
        with form.showing_errors():
            outcome = _decide(user, request.POST.get("do"), form.cleaned_data["chosen"])
            messages.success(request, outcome)
            return redirect("import-additions")
    context = {
        "form": form,
        "shown": shown,
        "more": listed.count() - len(shown),
        "shows_declined": shows_declined,
        "declined": unaccepted_additions().filter(declined=True).count(),
    }
    return render(request, "imports/additions.html", context)


def _decide(administrator: User, verb: str | None, chosen: list[str]) -> str:
    ids = [as_id(text) for text in chosen]
    if verb == "accept":
        accepted = accept_additions(administrator=administrator, ids=ids)
        return f"Accepted {accepted:,}."
    if verb == "decline":
        declined = decline_additions(administrator=administrator, ids=ids)
        return f"Declined {declined:,}."
    raise BadRequest
