from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit, User
from pse_reporting.reviews.models import Action
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedForm

_STRENGTHS = {
    Action.Strength.STRONGER: (
        "Stronger: a physical change, a forcing function, a simpler process, standard equipment"
    ),
    Action.Strength.INTERMEDIATE: (
        "Intermediate: a back-up, staffing, software, a checklist, simulation, no look-alikes"
    ),
    Action.Strength.WEAKER: "Weaker: a double check, a warning, a new policy, training",
}


class PlanForm(VersionedForm):
    title = forms.CharField(
        label="What will be done?",
        help_text="Its owner reads this, and may not see the events.",
        max_length=300,
    )
    owner = forms.ModelChoiceField(User.objects.filter(is_active=True), empty_label="Choose one person")
    due_on = forms.DateField(label="Due", widget=DateInput)
    strength = forms.TypedChoiceField(choices=list(_STRENGTHS.items()), coerce=int, widget=forms.RadioSelect)
    measure = TextField(label="How will you know that it worked?", rows=2, required=False)
    terms = TermsField(label="Which events should it prevent?")
    units = forms.ModelMultipleChoiceField(
        Unit.objects.all(),
        label="Where?",
        help_text="With none ticked, everywhere.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    check_on = forms.DateField(
        label="Check it on",
        help_text="Otherwise six months after it is done.",
        widget=DateInput,
        required=False,
    )
    dropped = forms.BooleanField(label="It will not be done after all", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_units(self.fields["units"], Unit.objects.all())


class ProgressForm(VersionedForm):
    done_on = forms.DateField(label="Done on", widget=DateInput, required=False)
    evidence = TextField(label="What shows that it was done?", rows=2, required=False)


class CheckForm(ProgressForm):
    check_result = TextField(label="The later check: did it work?", rows=2, required=False)
    news = TextField(
        label="Tell the reporters what has changed",
        help_text="Every reporter of the review's events will read this, and so can the units' managers.",
        rows=2,
        required=False,
    )
