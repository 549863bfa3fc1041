from typing import Any
from zoneinfo import available_timezones

from django import forms

from pse_reporting.accounts.models import Installation, Site, Unit
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.shared.fields import LinesField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import RowForm


def _time_zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [("", "Choose one"), *((name, name.replace("_", " ")) for name in [*names, "UTC"])]


class SettingsForm(RowForm):
    name = forms.CharField(label="Name of your organisation", max_length=NAME_LENGTH, required=False)
    time_zone = forms.ChoiceField(choices=_time_zones, error_messages={"required": "Choose the time zone."})
    urgent_contact = forms.CharField(
        label="Whom should staff phone when it cannot wait?",
        help_text="The form says “phone …”. For example: the site coordinator on extension 4000.",
        max_length=NAME_LENGTH,
        required=False,
    )
    idle_minutes = forms.IntegerField(
        label="Sign people out after this many idle minutes", min_value=2, max_value=720
    )

    class Meta:
        model = Installation
        fields = ["name", "time_zone", "urgent_contact", "idle_minutes"]


class AddressForm(RowForm):
    address = forms.RegexField(
        r"^(https?://)?[\w.\-]+(:\d{1,5})?(/|/report/?)?\Z",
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
        return f"{scheme or 'http'}://{rest.split('/')[0]}"


class NewUnitsForm(Form):
    site = forms.CharField(
        help_text="An existing site, or a new one.", max_length=NAME_LENGTH, required=False
    )
    units = LinesField(help_text="One a line.", rows=5, required=False)
    file = forms.FileField(
        label="Or a CSV file",
        help_text="With the columns site and unit, and Clinical area and Setting of care if you have them.",
        required=False,
    )


class SiteForm(RowForm):
    name = forms.CharField(max_length=NAME_LENGTH)

    class Meta:
        model = Site
        fields = ["name"]


class UnitForm(SiteForm):
    site = forms.ModelChoiceField(Site.objects.all(), empty_label=None)
    is_open = forms.BooleanField(label="Offered on the report form", required=False)
    terms = TermsField(label="Terms that its new events get")
    row: Unit

    class Meta:
        model = Unit
        fields = ["name", "site", "is_open"]

    def read_row(self) -> dict[str, Any]:
        return super().read_row() | {"terms": list(self.row.terms.all())}
