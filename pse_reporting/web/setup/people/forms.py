from collections.abc import Collection
from typing import Any

from django import forms
from django.forms.models import model_to_dict

from pse_reporting.accounts.models import Role, ScopedRole, Site, Unit, User
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.account.forms import new_password_field
from pse_reporting.web.shared.fields import offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import OverwritingForm

ALL_SITES = "all"
DETAILS = ("name", "username", "email", "is_active")


class PersonForm(Form):
    name = forms.CharField(label="Full name", max_length=NAME_LENGTH)
    username = forms.CharField(max_length=150, widget=forms.TextInput({"autocapitalize": "none"}))
    password = new_password_field()


def as_ticks(held: Collection[ScopedRole]) -> dict[str, Any]:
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
    return model_to_dict(person, DETAILS) | as_ticks(person.grants.all())
