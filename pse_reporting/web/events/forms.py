from django import forms

from narrative.entities import EntityKind
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField


class TagsForm(Form):
    terms = TermsField(label="Tags")
    before = forms.CharField(widget=forms.HiddenInput, required=False)


class MentionForm(Form):
    words = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.ChoiceField(choices=[(kind.value, kind.value) for kind in EntityKind])
