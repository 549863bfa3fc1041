"""Users and their roles."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare

from pse_reporting.accounts.actions import create_first_administrator, save_user, setup_token
from pse_reporting.accounts.models import Grant, Role, Site, Unit, User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.queries import containing
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.access import needs
from pse_reporting.web.account import new_password_field
from pse_reporting.web.forms import Form, offer_units, posted, typed_search

ALL_SITES = "all"


class PersonForm(Form):
    name = forms.CharField(label="Full name", max_length=NAME_LENGTH)
    username = forms.CharField(max_length=150, widget=forms.TextInput({"autocapitalize": "none"}))
    password = new_password_field()


class UserForm(PersonForm):
    email = forms.EmailField(required=False)
    is_active = forms.BooleanField(label="Can sign in", required=False)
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

    def __init__(self, person: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_units(self.fields["manager"], Unit.objects.all())
        if person.pk:
            self.fields["password"] = new_password_field(
                "New password", required=False, more_help="Leave it empty to keep the current one."
            )
            grants = list(person.grants.all())
            self.initial = {
                name: getattr(person, name) for name in ("name", "username", "email", "is_active")
            }
            self.initial |= {
                "officer": [grant.site_id or ALL_SITES for grant in grants if grant.role == Role.OFFICER],
                "manager": [grant.unit_id for grant in grants if grant.role == Role.MANAGER],
                "administrator": any(grant.role == Role.ADMINISTRATOR for grant in grants),
            }

    def grants(self) -> list[Grant]:
        chosen = self.cleaned_data
        sites = [None] if ALL_SITES in chosen["officer"] else [int(site) for site in chosen["officer"]]
        return [
            *(Grant(role=Role.OFFICER, site_id=site) for site in sites),
            *(Grant(role=Role.MANAGER, unit=unit) for unit in chosen["manager"]),
            *([Grant(role=Role.ADMINISTRATOR)] if chosen["administrator"] else []),
        ]


def first_administrator(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if expected is None or not constant_time_compare(token, expected):
        raise Http404
    form = PersonForm(posted(request))
    if form.is_valid():
        user = User(name=form.cleaned_data["name"], username=form.cleaned_data["username"])
        with form.showing_errors():
            create_first_administrator(user=user, password=form.cleaned_data["password"])
            auth.login(request, user)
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
    return render(request, "setup/users.html", {"page": page, "typed": typed})


@needs(Permission.ADMINISTER)
def edit_user(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    person = get_object_or_404(User, pk=pk) if pk else User()
    title = person.name or "Add a person"
    initial = {"is_active": True, "officer": [ALL_SITES] if "officer" in request.GET else []}
    form = UserForm(person, posted(request), initial=initial)
    if form.is_valid():
        for name in ("name", "username", "email", "is_active"):
            setattr(person, name, form.cleaned_data[name])
        with form.showing_errors():
            save_user(
                administrator=user, user=person, grants=form.grants(), password=form.cleaned_data["password"]
            )
            if person == user:
                auth.update_session_auth_hash(request, person)
            messages.success(request, f"{person.name} is saved.")
            return redirect(
                "checklist" if "officer" in request.GET else "home" if person == user else "users"
            )
    return render(request, "forms/page.html", {"form": form, "title": title})
