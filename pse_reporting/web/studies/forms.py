import re

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.web.shared.forms import Form, TextField


class RatersForm(Form):
    raters = TextField(
        help_text="Usernames, separated by commas. Whatever their role, they will read what is to be rated.",
        rows=2,
        max_length=5_000,
        required=False,
    )

    def clean_raters(self) -> list[User]:
        names = [
            User.normalize_username(name)
            for name in re.split(r"[,;\n]", self.cleaned_data["raters"])
            if name.strip()
        ]
        found = User.objects.filter(is_active=True).in_bulk(names, field_name="username")
        if unknown := [name for name in names if name not in found]:
            raise ValidationError(f"Nobody has the username “{unknown[0]}”. An administrator can add them.")
        return list(found.values())
