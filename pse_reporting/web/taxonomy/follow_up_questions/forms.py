"""The form that adds a follow-up question."""

from pse_reporting.taxonomy.models import Question
from pse_reporting.web.shared.fields import LinesField
from pse_reporting.web.shared.forms import ModelForm


class QuestionForm(ModelForm):
    choices = LinesField(
        help_text="One a line. With none, the reporter types an answer.", max_length=2_000, required=False
    )

    class Meta:
        model = Question
        fields = ["text", "choices"]
        labels = {"text": "Question"}
