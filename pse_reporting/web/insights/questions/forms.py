"""The box for a question, and the fields that correct what it was taken to ask."""

from django import forms

from patterns.questions import Asks, By
from pse_reporting.events.queries import Selection
from pse_reporting.insights.questions.queries import Question
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.shared.forms import Form

_ASKS = [
    (Asks.EVENTS, "How many, and which"),
    (Asks.RATE, "How many per 1,000 bed-days"),
    (Asks.TREND, "Whether they are rising or falling"),
    (Asks.BREAKDOWN, "How they break down"),
    (Asks.COMPARISON, "How they compare with another period"),
    (Asks.SHARE, "What share they are"),
    (Asks.GOES_WITH, "What goes with these events"),
    (Asks.TRIED, "What has been tried"),
]
ROW_HEADINGS = {
    By.UNIT: "Unit",
    By.SITE: "Site",
    By.SUBJECT: "What went wrong",
    By.FACTOR: "What played a part",
    By.AREA: "Specialty",
    By.DRUG: "Drug",
    By.HARM: "Harm",
    By.KIND: "Kind",
    By.WEEKDAY: "Day of the week",
    By.MONTH: "Month",
    By.QUARTER: "Quarter",
    By.YEAR: "Year",
}


class NewQuestionForm(Form):
    ask = forms.CharField(label="Your question", max_length=NAME_LENGTH)


class AsksForm(Form):
    asks = forms.ChoiceField(label="The question", choices=_ASKS, required=False)
    by = forms.ChoiceField(label="Break them down by", choices=list(ROW_HEADINGS.items()), required=False)

    def question(self, selection: Selection, other: Selection) -> Question | None:
        """`other` is what the address says of the period to compare with, or of the whole."""
        asks = Asks(self.cleaned_data["asks"] or Asks.EVENTS)
        if asks == Asks.BREAKDOWN:
            return Question(asks, selection, by=By(self.cleaned_data["by"] or By.UNIT))
        if asks == Asks.SHARE:
            return Question(asks, selection, other=other.between(selection.since, selection.until))
        if asks != Asks.COMPARISON:
            return Question(asks, selection)
        if not (other.since or other.until):
            self.add_error("asks", "Give the days of the period to compare with.")
            return None
        return Question(asks, selection, other=selection.between(other.since, other.until))
