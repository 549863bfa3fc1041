"""Photos that are sent with a report. They wait in the page until then, and none can cost the report."""

from time import monotonic
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from pse_reporting.events.actions import CleanFile, clean_file
from pse_reporting.limits import ATTACHMENT_BYTES, ATTACHMENTS_A_REPORT
from pse_reporting.web.shared.attachments import ACCEPTED_FILES
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.requests import is_htmx

# The report is not stored until they are converted, and a proxy usually gives up after a minute.
_SECONDS_FOR_PHOTOS = 30


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class PhotosForm(Form):
    photos = forms.Field(
        label="Add photos",
        help_text="Check that they show no names or faces. Hidden details, such as location, are removed.",
        widget=_SeveralFiles(
            {
                "accept": ACCEPTED_FILES,
                "data-most-files": ATTACHMENTS_A_REPORT,
                "data-most-bytes-each": ATTACHMENT_BYTES,
            }
        ),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._refusals: list[str] = []

    def usable_photos(self) -> list[CleanFile]:
        """Convert them, leaving out any that cannot be. This can take seconds."""
        chosen = self.cleaned_data.get("photos") or []
        usable = []
        out_of_time = monotonic() + _SECONDS_FOR_PHOTOS
        for number, upload in enumerate(chosen[:ATTACHMENTS_A_REPORT], start=1):
            if monotonic() > out_of_time:
                self._refusals.append(
                    f"The report is safe, but there was no time for photo {number} or any after it. "
                    "Add them on this page."
                )
                break
            try:
                usable.append(clean_file(upload))
            except ValidationError as refusal:
                self._refusals.append(f"Photo {number}: {refusal.message}")
        if len(chosen) > ATTACHMENTS_A_REPORT:
            self._refusals.append(f"A report can have {ATTACHMENTS_A_REPORT} photos. The rest were left out.")
        return usable

    def tell_of_photos_left_out(self, request: HttpRequest) -> None:
        for refusal in self._refusals:
            messages.warning(request, refusal)

    def ask_for_the_photos_again(self, request: HttpRequest) -> None:
        """Without JavaScript, a form that is drawn again has lost them."""
        if self.files and not is_htmx(request):
            self.add_error("photos", "Choose your photos again, just before you send the report.")
