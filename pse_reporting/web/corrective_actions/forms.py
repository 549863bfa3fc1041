"""The forms that plan a corrective action, record its progress and record its later check."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit, User
from pse_reporting.reviews.corrective_actions.queries import proposed_terms
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedRowForm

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
    owner = forms.ModelChoiceField(User.objects.filter(is_active=True), empty_label="Choose one person")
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
    def __init__(self, review: Review, *args: Any) -> None:
        super().__init__(Action(review=review), *args)
        self.initial = {**self.initial, "terms": proposed_terms(review)}
        del self.fields["dropped"]
        del self.fields["version"]


class ProposedTermsForm(Form):
    """The terms that are proposed for an action that has none, all ticked."""

    terms = forms.ModelMultipleChoiceField(
        Term.objects.none(),
        label="Should it prevent these?",
        help_text="They come from its review's events.",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one term, or choose others in the plan.",
            "invalid_choice": "The proposal has changed. Look at it again.",
        },
    )

    def __init__(self, action: Action, *args: Any) -> None:
        super().__init__(*args)
        self.proposed = proposed_terms(action.review)
        self.initial = {"terms": self.proposed}
        field = self.fields["terms"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = Term.objects.filter(pk__in=[term.pk for term in self.proposed])


class ProgressForm(VersionedRowForm):
    evidence = TextField(label="What shows that it was done?", rows=2, required=False)

    class Meta:
        model = Action
        fields = ["done_on", "evidence"]
        labels = {"done_on": "Done on"}
        widgets = {"done_on": DateInput}


class CheckForm(ProgressForm):
    check_result = TextField(label="The later check: did it work?", rows=2, required=False)
    news = TextField(
        label="Tell the reporters what has changed",
        help_text="Every reporter of the review's events will read this, and so can the units' managers.",
        rows=2,
        required=False,
    )

    class Meta(ProgressForm.Meta):
        fields = [*ProgressForm.Meta.fields, "check_result"]
