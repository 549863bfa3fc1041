"""The page that proposes a term, and the button that declines a proposal."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.taxonomy.actions import answer_proposal, propose_term
from pse_reporting.taxonomy.models import Proposal
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.taxonomy.proposals.forms import ProposalForm


@needs(Permission.SIGNED_IN)
def propose(request: HttpRequest, user: User) -> HttpResponse:
    form = ProposalForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            propose_term(user=user, proposal=form.instance)
            messages.success(request, "Thank you. You will get a notice when it has been decided.")
            return redirect("propose-term")
    context = {"form": form, "title": "Propose a term", "verb": "Propose it"}
    return render(request, "shared/forms/page.html", context)


@needs(Permission.CURATE)
def decline(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=pk)
    if request.method != "POST":
        return redirect("terms")
    form = Form(request.POST)
    with form.showing_errors():
        answer_proposal(curator=user, proposal=proposal, accepted=False, confirmed=form.confirmed)
        return redirect("terms")
    return ask_again(request, form, f"Decline “{proposal.label}”", back=reverse("terms"))
