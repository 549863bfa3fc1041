"""The forms that add a safety alert and edit one."""

from django import forms

from pse_reporting.limits import NAME_LENGTH, SEARCH_LENGTH, TEXT_LENGTH
from pse_reporting.reviews.models import SafetyAlert
from pse_reporting.web.shared.fields import LinesField, TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import RowForm


def _notice_field() -> TextField:
    return TextField(
        label="The alert or notice",
        help_text="Paste all of it. Unit managers will be able to read it.",
        rows=10,
        max_length=TEXT_LENGTH,
        error_messages={"required": "Paste the alert or notice."},
    )


def _names_field() -> LinesField:
    return LinesField(
        label="Products, models or batches to look for",
        help_text="Put commas between them. Any report that names one is counted, whatever happened.",
        rows=2,
        required=False,
    )


class NewAlertForm(Form):
    text = _notice_field()
    names = _names_field()
    title = forms.CharField(
        help_text="Otherwise it is taken from the notice.", max_length=NAME_LENGTH, required=False
    )
    issuer = forms.CharField(label="Who issued it?", max_length=NAME_LENGTH, required=False)
    reference = forms.CharField(label="Its reference", max_length=NAME_LENGTH, required=False)


class AlertForm(RowForm):
    hazard = TextField(
        label="What goes wrong?",
        help_text="Events are compared with these words. Put it as a report would, in a few sentences.",
        rows=5,
        max_length=SEARCH_LENGTH,
        error_messages={"required": "Say what goes wrong."},
    )
    terms = TermsField(label="Its terms, if the suggested ones find the wrong events")
    names = _names_field()
    text = _notice_field()

    class Meta:
        model = SafetyAlert
        fields = ["title", "hazard", "terms", "names", "is_watched", "issuer", "reference", "text"]
        labels = {
            "is_watched": "Flag new events that are like it",
            "issuer": "Who issued it?",
            "reference": "Its reference",
        }
