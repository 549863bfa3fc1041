"""The forms for a routing rule, a team and the marked terms."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import Division, Site, SpecialistTeam, Unit, User
from pse_reporting.events.models import Harm, Kind
from pse_reporting.limits import CHOICES_A_FIELD
from pse_reporting.reviews.routes.queries import LEAST_HARMS, Conditions, RoutingRule, marked_terms
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.shared.choosing_people import PersonField
from pse_reporting.web.shared.fields import offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import OverwritingForm, RowForm


def _name_of(user: User) -> str:
    return f"{user.name} ({user.username})"


def _harms() -> list[tuple[str, str]]:
    return [("", "Any harm, or none"), *((harm.value, str(Harm(harm).label)) for harm in LEAST_HARMS)]


def _ticks(rows: Any, label: str) -> "forms.ModelMultipleChoiceField[Any]":
    widget = forms.CheckboxSelectMultiple
    return forms.ModelMultipleChoiceField(rows, label=label, widget=widget, required=False)


class RoutingRuleForm(RowForm):
    row: RoutingRule

    to_team = forms.ModelChoiceField(
        SpecialistTeam.objects.filter(person=None),
        label="Send them to a team",
        empty_label="No team",
        required=False,
    )
    to_person = PersonField(label="Or to one person", empty_label="Nobody", required=False)
    terms = TermsField(label="Events about any of these", help_text="A likely suggestion counts as a term.")
    kinds = forms.MultipleChoiceField(
        label="Only of these kinds", choices=Kind.choices, widget=forms.CheckboxSelectMultiple, required=False
    )
    least_harm = forms.ChoiceField(label="Only with harm of at least", choices=_harms, required=False)
    sites = _ticks(Site.objects.all(), "Only at these sites")
    divisions = _ticks(Division.objects.all(), "Or in these divisions")
    units = _ticks(Unit.objects.all(), "Or on these units")
    field_order = [
        "name",
        "to_team",
        "to_person",
        "terms",
        "kinds",
        "least_harm",
        "sites",
        "divisions",
        "units",
        "active",
    ]

    class Meta:
        model = RoutingRule
        fields = ["name", "active"]
        labels = {"active": "In use"}

    def __init__(self, rule: RoutingRule, *args: Any) -> None:
        super().__init__(rule, *args)
        offer_units(self.fields["units"], Unit.objects.all())
        person: Any = self.fields["to_person"]
        person.label_from_instance = _name_of
        if not Division.objects.exists():
            del self.fields["divisions"]
        if "try" in self.data:
            self.fields["name"].required = False

    def clean(self) -> None:
        super().clean()
        if "try" in self.data or self.has_error("to_team") or self.has_error("to_person"):
            return
        if bool(self.cleaned_data.get("to_team")) == bool(self.cleaned_data.get("to_person")):
            self.add_error("to_team", "Choose a team or one person, but not both.")

    def read_row(self) -> dict[str, Any]:
        answers = super().read_row()
        if self.row.team_id:
            team = self.row.team
            answers["to_team"] = None if team.person_id else team.pk
            answers["to_person"] = team.person_id
        return answers

    def recipient(self) -> SpecialistTeam | User:
        recipient: SpecialistTeam | User = self.cleaned_data["to_team"] or self.cleaned_data["to_person"]
        return recipient

    def conditions(self) -> Conditions:
        chosen = self.cleaned_data
        return Conditions(
            terms=chosen["terms"],
            kinds=chosen["kinds"],
            least_harm=chosen["least_harm"],
            sites=list(chosen["sites"]),
            divisions=list(chosen.get("divisions", ())),
            units=list(chosen["units"]),
        )


class TeamForm(RowForm):
    """Members are added from a list and taken off with a tick, so that no stale page undoes a change."""

    row: SpecialistTeam

    add = PersonField(label="Add a member", empty_label="Nobody else", required=False)
    remove = _ticks(User.objects.none(), "Its members. Tick any who have left it")

    class Meta:
        model = SpecialistTeam
        fields = ["name"]

    def __init__(self, team: SpecialistTeam, *args: Any) -> None:
        super().__init__(team, *args)
        fields: dict[str, Any] = self.fields
        fields["name"].required = True
        fields["add"].label_from_instance = _name_of
        fields["remove"].label_from_instance = _name_of
        fields["remove"].queryset = team.members.all() if team.pk else User.objects.none()
        if not fields["remove"].queryset:
            del self.fields["remove"]

    def members(self) -> set[User]:
        members = set(self.row.members.all()) if self.row.pk else set()
        members -= set(self.cleaned_data.get("remove", ()))
        if self.cleaned_data["add"]:
            members.add(self.cleaned_data["add"])
        return members


class MarksForm(OverwritingForm):
    terms = TermsField(
        label="Marked terms", help_text="Each stands for all the terms under it too.", most=CHOICES_A_FIELD
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, stored=lambda: {"terms": marked_terms()})


class StarterMarksForm(Form):
    terms = _ticks(Term.objects.none(), "Always send these to an officer")

    def __init__(self, offered: list[Term], *args: Any) -> None:
        super().__init__(*args, initial={"terms": offered})
        field: Any = self.fields["terms"]
        field.queryset = Term.objects.filter(pk__in=[term.pk for term in offered])
