"""The administrator's pages for routing rules, teams and the terms that always go to an officer."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse

from pse_reporting.accounts.actions import remove_team, save_team
from pse_reporting.accounts.models import SpecialistTeam, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.routes.actions import (
    remove_routing_rule,
    save_marks,
    save_routing_rule,
    take_starter_marks,
    try_routing_rule,
)
from pse_reporting.reviews.routes.queries import (
    Conditions,
    RoutingRule,
    marked_terms,
    offered_starter_marks,
    routing_rules,
    safeguarding_terms,
    specialist_teams,
)
from pse_reporting.web.routes.forms import MarksForm, RoutingRuleForm, StarterMarksForm, TeamForm
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs


@needs(Permission.ADMINISTER)
def overview(request: HttpRequest, user: User) -> HttpResponse:
    context = {
        "rules": [(rule, Conditions.of(rule)) for rule in routing_rules()],
        "teams": specialist_teams().prefetch_related("members"),
        "marked": marked_terms(),
        "safeguarding": safeguarding_terms(),
        "offered_marks": offered_starter_marks(),
    }
    return render(request, "routes/overview.html", context)


@needs(Permission.ADMINISTER)
def edit_rule(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    rule = get_object_or_404(RoutingRule, pk=pk) if pk else RoutingRule()
    if pk and "delete" in request.POST:
        remove_routing_rule(administrator=user, rule=rule)
        messages.success(request, "The rule is removed.")
        return redirect("routes")
    title = rule.name or "Add a routing rule"
    form = RoutingRuleForm(rule, posted(request))
    trial = None
    if form.is_valid():
        with form.showing_errors():
            if "try" in request.POST:
                trial = try_routing_rule(administrator=user, conditions=form.conditions())
            else:
                return _save_rule(request, user, rule, form)
    context = {"form": form, "title": title, "trial": trial, "is_stored": bool(pk)}
    return render(request, "routes/rule.html", context)


def _save_rule(request: HttpRequest, user: User, rule: RoutingRule, form: RoutingRuleForm) -> HttpResponse:
    with form.overwriting():
        save_routing_rule(administrator=user, rule=rule, to=form.recipient(), conditions=form.conditions())
    messages.success(request, "Saved. It applies to new events, and to those that are still open.")
    return redirect("routes")


@needs(Permission.ADMINISTER)
def edit_team(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    team = get_object_or_404(SpecialistTeam, pk=pk) if pk else SpecialistTeam()
    if pk and "delete" in request.POST:
        return _remove_team(request, user, team)
    if team.person_id:
        return redirect("routes")
    title = team.name or "Add a team"
    form = TeamForm(team, posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_team(administrator=user, team=team, members=form.members())
            messages.success(request, "Saved.")
            return redirect("team", team.pk)
    return render(request, "routes/team.html", {"form": form, "title": title, "is_stored": bool(pk)})


def _remove_team(request: HttpRequest, user: User, team: SpecialistTeam) -> HttpResponse:
    form = Form(request.POST)
    with form.showing_errors():
        remove_team(administrator=user, team=team, confirmed=form.confirmed)
        messages.success(request, f"No events go to {team} any longer.")
        return redirect("routes")
    return ask_again(request, form, f"Remove {team}", back=reverse("routes"))


@needs(Permission.ADMINISTER)
def edit_marks(request: HttpRequest, user: User) -> HttpResponse:
    form = MarksForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_marks(administrator=user, terms=form.cleaned_data["terms"])
            messages.success(request, "Saved. It applies to new events, and to those that are still open.")
            return redirect("routes")
    return render(request, "routes/marks.html", {"form": form, "title": "Always to an officer"})


@needs(Permission.ADMINISTER)
def starter_marks(request: HttpRequest, user: User) -> HttpResponse:
    offered = offered_starter_marks()
    if not offered:
        messages.info(request, "No starter marks are waiting.")
        return redirect("routes")
    form = StarterMarksForm(offered, posted(request))
    if form.is_valid():
        with form.showing_errors():
            marked = take_starter_marks(administrator=user, terms=list(form.cleaned_data["terms"]))
            messages.success(request, f"Marked {marked} term{pluralize(marked)}.")
            return redirect("routes")
    context = {"form": form, "title": "The starter's never events", "verb": "Mark the ticked terms"}
    return render(request, "routes/marks.html", context)
