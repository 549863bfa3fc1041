from django import forms

from pse_reporting.web.shared.forms import Form


class AdoptionForm(Form):
    title = forms.CharField(max_length=300)
    key = forms.CharField(required=False)
