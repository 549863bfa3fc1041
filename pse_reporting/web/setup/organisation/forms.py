"""The forms for the organisation's settings, its address, its sites and its units."""

from typing import Any
from zoneinfo import available_timezones

from django import forms

from ontology import AxisKind
from pse_reporting.accounts.models import Division, Installation, Site, Unit
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.fields import LinesField, offer_units
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import RowForm
from pse_reporting.web.shared.table_files import TableFileForm

# A host with an optional scheme and port. The report form's own link may be pasted whole.
_ADDRESS = r"^(https?://)?[\w.\-]+(:\d{1,5})?(/|/report/?)?\Z"


def _time_zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    choices = [(name, name.replace("_", " ")) for name in [*places, "UTC"]]
    return [("", "Choose one"), *choices]


class SettingsForm(RowForm):
    time_zone = forms.ChoiceField(choices=_time_zones, error_messages={"required": "Choose the time zone."})
    idle_minutes = forms.IntegerField(
        label="Sign people out after this many idle minutes", min_value=2, max_value=720
    )

    class Meta:
        model = Installation
        fields = ["name", "time_zone", "urgent_contact", "idle_minutes", "offers_research"]
        labels = {
            "name": "Name of your organisation",
            "urgent_contact": "Whom should staff phone when it cannot wait?",
            "offers_research": "Turn on Research",
        }
        help_texts = {
            "urgent_contact": "The form says “phone …”. For example: the site coordinator on extension 4000.",
            "offers_research": "Your experts can then check the matching. It stays on once a study exists.",
        }


class AddressForm(RowForm):
    address = forms.RegexField(
        _ADDRESS,
        label="Address that ward computers use",
        help_text="For example https://safety.example.org. The server will answer to it.",
        max_length=NAME_LENGTH,
        strip=True,
        error_messages={"invalid": "Enter a host name or number, with a port if it needs one, and no path."},
    )

    class Meta:
        model = Installation
        fields = ["address"]

    def clean_address(self) -> str:
        scheme, _, rest = self.cleaned_data["address"].lower().rpartition("://")
        host, _, _path = rest.partition("/")
        return f"{scheme or 'http'}://{host}"


class NewUnitsForm(TableFileForm):
    site = forms.CharField(
        help_text="An existing site, or a new one.", max_length=NAME_LENGTH, required=False
    )
    units = LinesField(help_text="One a line.", rows=5, required=False)
    file = forms.FileField(
        label="Or a CSV or Excel file",
        help_text="With the columns site and unit, and perhaps division, Clinical area and Setting of care.",
        required=False,
    )

    def clean(self) -> None:
        if self.errors:
            return
        if bool(self.cleaned_data["file"]) == bool(self.cleaned_data["units"]):
            self.add_error("units", "Either type the units or choose a file.")


class SiteForm(RowForm):
    class Meta:
        model = Site
        fields = ["name"]


class DivisionForm(RowForm):
    row: Division

    units = forms.ModelMultipleChoiceField(
        Unit.objects.all(),
        help_text="A unit is in one division at most, so ticking it here takes it out of any other.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        model = Division
        fields = ["name"]

    def __init__(self, division: Division, *args: Any) -> None:
        super().__init__(division, *args)
        offer_units(self.fields["units"], Unit.objects.all())

    def read_row(self) -> dict[str, Any]:
        answers = super().read_row()
        answers["units"] = list(self.row.units.all()) if self.row.pk else []
        return answers


class UnitForm(RowForm):
    row: Unit

    site = forms.ModelChoiceField(Site.objects.all(), empty_label=None)
    terms = TermsField(label="Terms that its new events get")

    class Meta:
        model = Unit
        fields = ["name", "site", "is_open"]
        labels = {"is_open": "Offered on the report form"}

    def __init__(self, unit: Unit, *args: Any, **kwargs: Any) -> None:
        super().__init__(unit, *args, **kwargs)
        self.fields["terms"].widget.axes = catalogue().axes_of_kind(AxisKind.UNIT)

    def read_row(self) -> dict[str, Any]:
        answers = super().read_row()
        answers["terms"] = list(self.row.terms.all())
        return answers
