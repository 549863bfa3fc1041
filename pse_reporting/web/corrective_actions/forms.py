"""The forms that plan a corrective action, record and verify its progress, and filter the list."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit, User
from pse_reporting.reviews.corrective_actions.queries import STANDINGS, actions_visible_to, proposed_terms
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.safety_alerts.queries import subjects_of
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.shared.attachments import AttachmentField
from pse_reporting.web.shared.choosing_people import PersonField
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedForm, VersionedRowForm

_STRENGTHS = {
    Action.Strength.STRONGER: (
        "Stronger: a physical change, a forcing function, a simpler process, standard equipment"
    ),
    Action.Strength.INTERMEDIATE: (
        "Intermediate: a back-up, staffing, software, a checklist, simulation, no look-alikes"
    ),
    Action.Strength.WEAKER: "Weaker: a double check, a warning, a new policy, training",
}


class PlanForm(VersionedRowForm):
    owner = PersonField(empty_label="Choose one person")
    strength = forms.TypedChoiceField(choices=list(_STRENGTHS.items()), coerce=int, widget=forms.RadioSelect)
    description = TextField(label="Description", rows=3, required=False)
    measure = TextField(label="How will you know that it worked?", rows=2, required=False)
    terms = TermsField(label="Which events should it prevent?")

    class Meta:
        model = Action
        fields = [
            "title",
            "description",
            "owner",
            "due_on",
            "strength",
            "measure",
            "terms",
            "units",
            "check_on",
            "dropped",
        ]
        labels = {
            "title": "What will be done?",
            "due_on": "Due",
            "units": "Where?",
            "check_on": "Check it on",
            "dropped": "It will not be done after all",
        }
        help_texts = {
            "title": "Its owner reads this, and may not see the events.",
            "units": "With none ticked, everywhere.",
            "check_on": "Otherwise six months after it is done.",
        }
        widgets = {"due_on": DateInput, "units": forms.CheckboxSelectMultiple, "check_on": DateInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_units(self.fields["units"], Unit.objects.all())


class NewPlanForm(PlanForm):
    def __init__(self, unsaved: Action, *args: Any) -> None:
        super().__init__(unsaved, *args)
        terms = subjects_of(unsaved.safety_alert) if unsaved.safety_alert else proposed_terms(unsaved.events)
        self.initial = {**self.initial, "terms": terms}
        del self.fields["dropped"]
        del self.fields["version"]


class ProposedTermsForm(Form):
    """The terms that are proposed for an action that has none, all ticked."""

    terms = forms.ModelMultipleChoiceField(
        Term.objects.none(),
        label="Should it prevent these?",
        help_text="They come from the events that it follows.",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one term, or choose others in the plan.",
            "invalid_choice": "The proposal has changed. Look at it again.",
        },
    )

    def __init__(self, action: Action, *args: Any) -> None:
        super().__init__(*args)
        self.proposed = proposed_terms(action.events)
        self.initial = {"terms": self.proposed}
        field = self.fields["terms"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = Term.objects.filter(pk__in=[term.pk for term in self.proposed])


class ProgressForm(VersionedRowForm):
    done_on = forms.DateField(
        label="Done on",
        help_text="The day you record it is kept too. It counts once it has been accepted.",
        widget=DateInput,
        required=False,
    )
    evidence = TextField(label="What shows that it was done?", rows=2, required=False)
    upload = AttachmentField()

    field_order = ["done_on", "evidence", "upload"]

    class Meta:
        model = Action
        fields = ["evidence"]

    def __init__(self, action: Action, *args: Any) -> None:
        self.action = action
        super().__init__(action, *args)
        self.fields["upload"].required = False
        if action.done_on:
            self.fields["done_on"].help_text = "A change to this day or the evidence must be accepted anew."
        if not action.events:
            self.fields.pop("news", None)

    def read_row(self) -> dict[str, Any]:
        return {**super().read_row(), "done_on": self.action.said_done_on}


class CheckForm(ProgressForm):
    check_result = TextField(label="The later check: did it work?", rows=2, required=False)
    news = TextField(
        label="Tell the reporters what has changed",
        help_text="Every reporter of its events will read this, and so can the units' managers.",
        rows=2,
        required=False,
    )

    class Meta(ProgressForm.Meta):
        fields = [*ProgressForm.Meta.fields, "check_result"]

    def __init__(self, action: Action, *args: Any) -> None:
        super().__init__(action, *args)
        if not action.done_on:
            del self.fields["check_result"]


class VerifyForm(VersionedForm):
    ACCEPT = "accept"

    decision = forms.ChoiceField(
        label="Does the evidence show that it was done?",
        choices=[(ACCEPT, "Yes: accept it"), ("send_back", "No: send it back")],
        widget=forms.RadioSelect,
    )
    reason = TextField(
        label="If not, what is still needed?", help_text="Its owner reads this.", rows=2, required=False
    )


class FilterForm(Form):
    state = forms.ChoiceField(label="Show", choices=[("", "All"), *STANDINGS], required=False)
    words = forms.CharField(label="With the words", max_length=300, required=False)
    owner = PersonField(empty_label="Anyone", required=False)
    unit = forms.ModelChoiceField(Unit.objects.all(), required=False)
    strength = forms.TypedChoiceField(
        choices=[("", "Any"), *Action.Strength.choices], coerce=int, empty_value=None, required=False
    )
    due_from = forms.DateField(label="Due from", widget=DateInput, required=False)
    due_to = forms.DateField(label="Due by", widget=DateInput, required=False)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        owner: Any = self.fields["owner"]
        owner.queryset = User.objects.filter(pk__in=actions_visible_to(user).values("owner"))
        offer_units(self.fields["unit"], Unit.objects.all(), blank="Anywhere")
