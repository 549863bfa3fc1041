"""What the "Do this" button sends."""

from django import forms

from pse_reporting.insights.recommender.queries import LONGEST_TO_DO
from pse_reporting.web.shared.forms import Form


class AdoptionForm(Form):
    title = forms.CharField(max_length=LONGEST_TO_DO)
    key = forms.CharField(required=False)
