"""The pages that create the first administrator, and that edit people and directory groups."""

from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare

from pse_reporting.accounts.actions import (
    create_first_administrator,
    reset_access,
    save_group_roles,
    save_user,
)
from pse_reporting.accounts.models import Grant, GroupRole, User
from pse_reporting.accounts.queries import Permission, setup_token
from pse_reporting.events.queries import containing
from pse_reporting.web.setup.people.forms import ALL_SITES, GroupForm, PersonForm, UserForm
from pse_reporting.web.shared.forms import posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.sessions import start_session

_PEOPLE_A_PAGE = 50


def first_administrator(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if expected is None or not constant_time_compare(token, expected):
        raise Http404
    form = PersonForm(posted(request))
    if form.is_valid():
        user = form.instance
        with form.showing_errors():
            create_first_administrator(user=user, password=form.cleaned_data["password"])
            start_session(request, user)
            return redirect("checklist")
    context = {"form": form, "title": "Create the administrator", "verb": "Create"}
    return render(request, "shared/forms/page.html", context)


@needs(Permission.ADMINISTER)
def user_list(request: HttpRequest, user: User) -> HttpResponse:
    typed = typed_search(request)
    people = User.objects.filter(containing(typed, ("name", "username")))
    people = people.prefetch_related("grants__site", "grants__division", "grants__unit", "specialist_teams")
    context = {
        "page": Paginator(people, _PEOPLE_A_PAGE).get_page(request.GET.get("page")),
        "typed": typed,
        "group_roles": GroupRole.objects.order_by("group"),
    }
    return render(request, "setup/people/users.html", context)


@needs(Permission.ADMINISTER)
def edit_user(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    person = get_object_or_404(User, pk=pk) if pk else User()
    title = person.name or "Add a person"
    is_from_checklist = "officer" in request.GET
    initial = {"officer": [ALL_SITES] if is_from_checklist else []}
    form = UserForm(person, posted(request), initial=initial)
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                _save_person(user, person, form)
            if person == user:
                auth.update_session_auth_hash(request, person)
            messages.success(request, f"{person.name} is saved.")
            if is_from_checklist:
                return redirect("checklist")
            if person == user:
                return redirect("home")  # they may no longer be an administrator
            return redirect("users")
    return render(request, "shared/forms/page.html", {"form": form, "title": title})


def _save_person(administrator: User, person: User, form: UserForm) -> None:
    form.put_details_on(person)
    save_user(
        administrator=administrator,
        user=person,
        grants=form.roles(Grant),
        password=form.cleaned_data["password"],
        confirmed=form.confirmed,
    )
    if form.cleaned_data.get("reset"):
        reset_access(administrator=administrator, user=person)


@needs(Permission.ADMINISTER)
def edit_group(request: HttpRequest, user: User) -> HttpResponse:
    group_in_address = request.GET.get("q", "").strip()
    group = group_in_address or request.POST.get("group", "").strip()
    form = GroupForm(group, posted(request))
    form.fields["group"].disabled = bool(group_in_address)
    if form.is_valid():
        roles = form.roles(GroupRole)
        with form.showing_errors():
            with form.overwriting():
                save_group_roles(administrator=user, group=group, roles=roles, confirmed=form.confirmed)
            messages.success(request, "Saved. Its members' roles have changed with it.")
            return redirect("users")
    return render(request, "shared/forms/page.html", {"form": form, "title": "Roles for a directory group"})
