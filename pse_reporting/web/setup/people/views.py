"""Users, directory groups and their roles."""

from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.forms.models import construct_instance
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
from pse_reporting.accounts.queries import Permission, roles_of_group, setup_token
from pse_reporting.events.queries import containing
from pse_reporting.web.setup.people.forms import ALL_SITES, DETAILS, GroupForm, PersonForm, UserForm, as_ticks
from pse_reporting.web.shared.forms import posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.sessions import start_session


def first_administrator(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if expected is None or not constant_time_compare(token, expected):
        raise Http404
    form = PersonForm(posted(request))
    if form.is_valid():
        user = User(name=form.cleaned_data["name"], username=form.cleaned_data["username"])
        with form.showing_errors():
            create_first_administrator(user=user, password=form.cleaned_data["password"])
            start_session(request, user)
            return redirect("checklist")
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": "Create the administrator", "verb": "Create"},
    )


@needs(Permission.ADMINISTER)
def user_list(request: HttpRequest, user: User) -> HttpResponse:
    typed = typed_search(request)
    users = User.objects.filter(containing(typed, ("name", "username")))
    page = Paginator(users.prefetch_related("grants__site", "grants__unit"), 50).get_page(
        request.GET.get("page")
    )
    return render(
        request,
        "setup/people/users.html",
        {"page": page, "typed": typed, "group_roles": GroupRole.objects.order_by("group")},
    )


@needs(Permission.ADMINISTER)
def edit_user(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    person = get_object_or_404(User, pk=pk) if pk else User()
    title = person.name or "Add a person"
    initial = {"is_active": True, "officer": [ALL_SITES] if "officer" in request.GET else []}
    form = UserForm(person, posted(request), initial=initial)
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                _save_person(user, person, form)
            if person == user:
                auth.update_session_auth_hash(request, person)
            messages.success(request, f"{person.name} is saved.")
            return redirect(
                "checklist" if "officer" in request.GET else "home" if person == user else "users"
            )
    return render(request, "shared/forms/page.html", {"form": form, "title": title})


def _save_person(administrator: User, person: User, form: UserForm) -> None:
    construct_instance(form, person, DETAILS)
    save_user(
        administrator=administrator,
        user=person,
        grants=[Grant(**role) for role in form.roles()],
        password=form.cleaned_data["password"],
        confirmed=form.confirmed,
    )
    if form.cleaned_data.get("reset"):
        reset_access(administrator=administrator, user=person)


@needs(Permission.ADMINISTER)
def edit_group(request: HttpRequest, user: User) -> HttpResponse:
    opened = request.GET.get("q", "").strip()
    group = opened or request.POST.get("group", "").strip()
    form = GroupForm(posted(request), stored=lambda: {"group": group} | as_ticks(roles_of_group(group)))
    form.fields["group"].disabled = bool(opened)
    if form.is_valid():
        roles = [GroupRole(**role) for role in form.roles()]
        with form.showing_errors():
            with form.overwriting():
                save_group_roles(administrator=user, group=group, roles=roles, confirmed=form.confirmed)
            messages.success(request, "Saved. Its members' roles have changed with it.")
            return redirect("users")
    return render(request, "shared/forms/page.html", {"form": form, "title": "Roles for a directory group"})
