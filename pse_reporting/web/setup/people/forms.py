"""The forms for a person, for a directory group, and for the roles that either holds."""

from collections.abc import Collection
from typing import Any, TypeVar

from django import forms
from django.forms.models import model_to_dict

from pse_reporting.accounts.models import Division, Grant, GroupRole, Role, ScopedRole, Site, Unit, User
from pse_reporting.accounts.queries import roles_of_group
from pse_reporting.web.account.forms import new_password_field
from pse_reporting.web.shared.fields import offer_units
from pse_reporting.web.shared.forms import ModelForm
from pse_reporting.web.shared.stale_forms import OverwritingForm

ALL_SITES = "all"
_DIVISION = "division-"  # It comes before the id of a division, to tell it from that of a site.

_OPEN_FOR_DIRECTORY_USERS = ("is_active", "reset")

HeldRole = TypeVar("HeldRole", Grant, GroupRole)


class PersonForm(ModelForm):
    password = new_password_field()

    class Meta:
        model = User
        fields = ["name", "username"]
        labels = {"name": "Full name"}
        widgets = {"username": forms.TextInput({"autocapitalize": "none"})}


def _place_choices() -> list[tuple[int | str, str]]:
    divisions = [
        (f"{_DIVISION}{division.pk}", f"Division: {division}") for division in Division.objects.all()
    ]
    return [(ALL_SITES, "All sites"), *Site.objects.values_list("pk", "name"), *divisions]


def _place_of(held: ScopedRole) -> int | str:
    if held.division_id:
        return f"{_DIVISION}{held.division_id}"
    return held.site_id or ALL_SITES


def _roles_for_places(model: type[HeldRole], role: Role, places: list[str]) -> list[HeldRole]:
    if ALL_SITES in places:
        return [model(role=role)]
    roles = []
    for place in places:
        if place.startswith(_DIVISION):
            roles.append(model(role=role, division_id=int(place.removeprefix(_DIVISION))))
        else:
            roles.append(model(role=role, site_id=int(place)))
    return roles


def _answers_for_roles(roles: Collection[ScopedRole]) -> dict[str, Any]:
    """The boxes of `RolesForm` that stand for these roles."""
    as_manager = [held for held in roles if held.role == Role.MANAGER]
    return {
        "officer": [_place_of(held) for held in roles if held.role == Role.OFFICER],
        "manager": [held.unit_id for held in as_manager if held.unit_id],
        "division_manager": [held.division_id for held in as_manager if held.division_id],
        "executive": [_place_of(held) for held in roles if held.role == Role.EXECUTIVE],
        "administrator": any(held.role == Role.ADMINISTRATOR for held in roles),
    }


class RolesForm(OverwritingForm):
    officer = forms.MultipleChoiceField(
        label="Safety officer for",
        choices=_place_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    manager = forms.ModelMultipleChoiceField(
        Unit.objects.all(), label="Manager of", widget=forms.CheckboxSelectMultiple, required=False
    )
    division_manager = forms.ModelMultipleChoiceField(
        Division.objects.all(),
        label="Manager of every unit in",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    executive = forms.MultipleChoiceField(
        label="Executive for",
        help_text="Sees trends, answers in numbers and the committee pack. Reads no reports.",
        choices=_place_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    administrator = forms.BooleanField(
        label="Administrator", help_text="Manages terms, people and units. Sees no reports.", required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_units(self.fields["manager"], Unit.objects.all())
        if not Division.objects.exists():
            del self.fields["division_manager"]

    def roles(self, model: type[HeldRole]) -> list[HeldRole]:
        """An unsaved row for each role that is ticked."""
        answers = self.cleaned_data
        roles = _roles_for_places(model, Role.OFFICER, answers["officer"])
        roles += _roles_for_places(model, Role.EXECUTIVE, answers["executive"])
        for division in answers.get("division_manager", ()):
            roles.append(model(role=Role.MANAGER, division=division))
        roles += [model(role=Role.MANAGER, unit=unit) for unit in answers["manager"]]
        if answers["administrator"]:
            roles.append(model(role=Role.ADMINISTRATOR))
        return roles


class GroupForm(RolesForm):
    group = forms.CharField(
        label="Group",
        help_text="Its name or id, as the directory sends it. With no role ticked, it is removed.",
        max_length=500,
    )
    field_order = ["group"]

    def __init__(self, group: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, stored=lambda: _stored_group(group), **kwargs)


class UserForm(RolesForm, PersonForm):
    """It is no `RowForm`, since its `password` is what was typed, and the row's is a hash."""

    reset = forms.BooleanField(
        label="Reset their two-step sign-in, end their sessions and revoke their tokens",
        help_text="For a lost phone. The safety officers are told if the person reads reports.",
        required=False,
    )
    field_order = ["name", "username", "password", "email", "is_active", "reset"]

    class Meta(PersonForm.Meta):
        fields = ["name", "username", "email", "is_active"]
        labels = {"name": "Full name", "is_active": "Can sign in"}

    def __init__(self, person: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, instance=person, stored=lambda: _stored_person(person), **kwargs)
        if person.pk:
            self._make_password_optional()
        else:
            del self.fields["reset"]
        if person.directory_id:
            self._disable_what_the_directory_decides()

    def _make_password_optional(self) -> None:
        self.fields["password"] = new_password_field(
            "New password", required=False, more_help="Leave it empty to keep the current one."
        )
        # Otherwise a warning would empty it, and saving again would keep the old password without a word.
        self.fields["password"].widget.render_value = True

    def _disable_what_the_directory_decides(self) -> None:
        for name, field in self.fields.items():
            field.disabled = name not in _OPEN_FOR_DIRECTORY_USERS

    def put_details_on(self, person: User) -> None:
        person.name = self.cleaned_data["name"]
        person.username = self.cleaned_data["username"]
        person.email = self.cleaned_data["email"]
        person.is_active = self.cleaned_data["is_active"]


def _stored_group(group: str) -> dict[str, Any]:
    return {"group": group, **_answers_for_roles(roles_of_group(group))}


def _stored_person(person: User) -> dict[str, Any]:
    if not person.pk:
        return {}
    person.refresh_from_db()
    return {**model_to_dict(person, UserForm.Meta.fields), **_answers_for_roles(person.grants.all())}
