"""Choosing a pack's period and place, and the words that an officer adds for a meeting."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import User, today
from pse_reporting.events.queries import units_in_scope
from pse_reporting.insights.briefings.queries import Place, board_period
from pse_reporting.insights.models import Meeting
from pse_reporting.insights.queries import Period
from pse_reporting.limits import COMMENTARY_LENGTH, NAME_LENGTH
from pse_reporting.web.shared.fields import DateInput, TextField, units_by_site
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import VersionedForm

_WHO_READS = "Executives read this. Leave out whatever identifies anyone."


class PackForm(Form):
    since = forms.DateField(label="From", widget=DateInput, required=False)
    until = forms.DateField(label="To", widget=DateInput, required=False)
    site = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    unit = forms.TypedMultipleChoiceField(
        label="Units", coerce=int, widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, reader: User, *args: Any) -> None:
        super().__init__(*args)
        self.reader = reader
        self._units = list(units_in_scope(reader).select_related("site"))
        self._sites = {unit.site_id: unit.site for unit in self._units}
        fields: Any = self.fields
        fields["site"].choices = [("", "All"), *((pk, site.name) for pk, site in self._sites.items())]
        # An executive could otherwise find the unit of each serious event, by trying one at a time.
        fields["unit"].choices = [] if reader.is_only_counting else units_by_site(self._units)

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until") or today()
        if since and since > min(until, today()):
            self.add_error("since", "The first day must not be after the last, or in the future.")
        site_id = self.cleaned_data.get("site")
        if site_id and any(unit.site_id != site_id for unit in self.place().units):
            self.add_error(
                "site", "Some of the ticked units are at another site. Choose All, or untick them."
            )

    def period(self) -> Period:
        return board_period(self.reader, self.cleaned_data["since"], self.cleaned_data["until"])

    def place(self) -> Place:
        unit_ids = self.cleaned_data.get("unit")
        if unit_ids:
            return Place(tuple(unit for unit in self._units if unit.pk in unit_ids))
        site = self._sites.get(self.cleaned_data.get("site") or 0)
        return Place(tuple(unit for unit in self._units if unit.site == site), site)

    def show_period(self, period: Period) -> None:
        """In place of the days that were typed, or left empty."""
        self.show({"since": str(period.since), "until": str(period.until)})


class _MeetingWordsForm(VersionedForm):
    def __init__(self, meeting: Meeting, *args: Any) -> None:
        self.meeting = meeting
        super().__init__(*args, stored=self._as_saved)

    def _as_saved(self) -> dict[str, Any]:
        return (
            Meeting.objects.filter(pk=self.meeting.pk).values(*self.base_fields.keys() - {"seen"}).first()
            or {}
        )


class MeetingForm(_MeetingWordsForm):
    name = forms.CharField(label="Committee", max_length=NAME_LENGTH, initial="Safety committee")
    meets_on = forms.DateField(label="Day of the meeting", widget=DateInput)
    commentary = TextField(
        label="What should the committee know?",
        help_text=_WHO_READS,
        rows=10,
        max_length=COMMENTARY_LENGTH,
        required=False,
    )


class DecisionsForm(_MeetingWordsForm):
    decisions = TextField(
        label="What did the committee decide?", help_text=_WHO_READS, rows=10, max_length=COMMENTARY_LENGTH
    )


class FreezingForm(Form):
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)
