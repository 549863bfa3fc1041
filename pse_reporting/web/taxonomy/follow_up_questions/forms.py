from django import forms

from ontology.graph import MAX_LABEL_LENGTH
from pse_reporting.taxonomy.models import Question
from pse_reporting.web.shared.fields import LinesField
from pse_reporting.web.shared.stale_forms import RowForm


class QuestionForm(RowForm):
    text = forms.CharField(label="Question", max_length=MAX_LABEL_LENGTH)
    choices = LinesField(
        help_text="One a line. With none, the reporter types an answer.", max_length=2_000, required=False
    )
    retired = forms.BooleanField(label="No longer ask it", required=False)

    class Meta:
        model = Question
        fields = ["text", "choices", "retired"]
