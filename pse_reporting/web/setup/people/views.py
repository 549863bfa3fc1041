"""Users, directory groups and their roles."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.forms.models import construct_instance, model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare

from pse_reporting.accounts.directory import roles_of_group, save_group_roles
from pse_reporting.accounts.models import Grant, GroupRole, Role, ScopedRole, Site, Unit, User
from pse_reporting.accounts.people import create_first_administrator, reset_access, save_user, setup_token
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.listing import containing
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.account.views import new_password_field
from pse_reporting.web.shared.forms import Form, OverwritingForm, offer_units, posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.sessions import start_session

ALL_SITES = "all"
_DETAILS = ("name", "username", "email", "is_active")


class PersonForm(Form):
    name = forms.CharField(label="Full name", max_length=NAME_LENGTH)
    username = forms.CharField(max_length=150, widget=forms.TextInput({"autocapitalize": "none"}))
    password = new_password_field()


def _as_ticks(held: Collection[ScopedRole]) -> dict[str, Any]:
    return {
        "officer": [each.site_id or ALL_SITES for each in held if each.role == Role.OFFICER],
        "manager": [each.unit_id for each in held if each.role == Role.MANAGER],
        "administrator": any(each.role == Role.ADMINISTRATOR for each in held),
    }


class RolesForm(OverwritingForm):
    officer = forms.MultipleChoiceField(
        label="Safety officer for",
        choices=lambda: [(ALL_SITES, "All sites"), *Site.objects.values_list("pk", "name")],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    manager = forms.ModelMultipleChoiceField(
        Unit.objects.all(), label="Manager of", widget=forms.CheckboxSelectMultiple, required=False
    )
    administrator = forms.BooleanField(
        label="Administrator", help_text="Manages terms, people and units. Sees no reports.", required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_units(self.fields["manager"], Unit.objects.all())

    def roles(self) -> list[dict[str, Any]]:
        chosen = self.cleaned_data
        sites = [None] if ALL_SITES in chosen["officer"] else [int(site) for site in chosen["officer"]]
        return [
            *({"role": Role.OFFICER, "site_id": site} for site in sites),
            *({"role": Role.MANAGER, "unit": unit} for unit in chosen["manager"]),
            *([{"role": Role.ADMINISTRATOR}] if chosen["administrator"] else []),
        ]


class GroupForm(RolesForm):
    group = forms.CharField(
        label="Group",
        help_text="Its name or id, as the directory sends it. With no role ticked, it is removed.",
        max_length=500,
    )
    field_order = ["group"]


class UserForm(RolesForm, PersonForm):
    email = forms.EmailField(required=False)
    is_active = forms.BooleanField(label="Can sign in", required=False)
    reset = forms.BooleanField(
        label="Reset their two-step sign-in, end their sessions and revoke their tokens",
        help_text="For a lost phone. The safety officers are told if the person reads reports.",
        required=False,
    )
    field_order = ["name", "username", "password", "email", "is_active", "reset"]

    def __init__(self, person: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, stored=lambda: _stored_person(person), **kwargs)
        if not person.pk:
            del self.fields["reset"]
            return
        self.fields["password"] = new_password_field(
            "New password", required=False, more_help="Leave it empty to keep the current one."
        )
        # Otherwise a warning would empty it, and saving again would keep the old password without a word.
        self.fields["password"].widget.render_value = True
        for name, field in self.fields.items():
            field.disabled = bool(person.directory_id) and name not in ("is_active", "reset")


def _stored_person(person: User) -> dict[str, Any]:
    if not person.pk:
        return {}
    person.refresh_from_db()
    return model_to_dict(person, _DETAILS) | _as_ticks(person.grants.all())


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
        request, "forms/page.html", {"form": form, "title": "Create the administrator", "verb": "Create"}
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
        "setup/users.html",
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
    return render(request, "forms/page.html", {"form": form, "title": title})


def _save_person(administrator: User, person: User, form: UserForm) -> None:
    construct_instance(form, person, _DETAILS)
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
    form = GroupForm(posted(request), stored=lambda: {"group": group} | _as_ticks(roles_of_group(group)))
    form.fields["group"].disabled = bool(opened)
    if form.is_valid():
        roles = [GroupRole(**role) for role in form.roles()]
        with form.showing_errors():
            with form.overwriting():
                save_group_roles(administrator=user, group=group, roles=roles, confirmed=form.confirmed)
            messages.success(request, "Saved. Its members' roles have changed with it.")
            return redirect("users")
    return render(request, "forms/page.html", {"form": form, "title": "Roles for a directory group"})
