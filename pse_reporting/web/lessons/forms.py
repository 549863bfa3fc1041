import re

from django import forms
from django.core.exceptions import ValidationError

from pse_reporting.events.models import Event
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.shared.fields import LinesField, TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedForm


class SearchForm(Form):
    q = forms.CharField(label="Search the lessons", max_length=NAME_LENGTH, required=False)


class LessonForm(VersionedForm):
    title = forms.CharField(max_length=NAME_LENGTH, error_messages={"required": "Give the lesson a title."})
    what_happened = TextField(
        label="What happened?",
        help_text="Anyone who files a similar report will read this, so identify no one.",
        rows=4,
        error_messages={"required": "Say what happened."},
    )
    what_helped = TextField(label="What helped?", rows=4, error_messages={"required": "Say what helped."})
    links = LinesField(
        label="Links to policy or evidence",
        help_text="One a line: a title if you like, then the address.",
        rows=2,
        required=False,
    )
    terms = TermsField(label="Show it to people who report about")
    events = forms.ModelMultipleChoiceField(
        Event.objects.none(),
        label="Events that it covers",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def clean_links(self) -> list[dict[str, str]]:
        links = []
        for line in self.cleaned_data["links"]:
            found = re.search(r"https?://\S+", line, re.IGNORECASE)
            if not found:
                raise ValidationError(f"“{line}” has no address that starts with https:// or http://.")
            links.append({"title": line.replace(found[0], "").strip(" -:|") or found[0], "url": found[0]})
        return links
