"""Uploading attachments, and serving them to those who may see them."""

from functools import wraps
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import TOO_LARGE, CleanFile, clean_file, note_attachment_viewed
from pse_reporting.events.models import Attachment
from pse_reporting.events.queries import attachments_visible_to, file_for_readers
from pse_reporting.limits import ATTACHMENT_BYTES
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.shared_computers.visits import Page

ACCEPTED_FILES = "image/jpeg,image/png,image/webp,image/heic,image/heif,.heic,.heif,application/pdf"


class AttachmentField(forms.FileField):
    """Its value is a `CleanFile`, so the slow conversion is over before an action opens its transaction."""

    def __init__(self) -> None:
        super().__init__(
            label="A photo or PDF",
            help_text=(
                f"Up to {ATTACHMENT_BYTES // 10**6} MB. Its name, author and "
                "location are removed; what it shows is not."
            ),
            widget=forms.FileInput(
                {"accept": ACCEPTED_FILES, "data-most-bytes": ATTACHMENT_BYTES, "data-too-large": TOO_LARGE}
            ),
        )

    def clean(self, data: Any, initial: Any = None) -> CleanFile | None:
        upload = super().clean(data, initial)
        return clean_file(upload) if upload else None


def explains_refusals(view: Page) -> Page:
    """For a page that serves a file."""

    @wraps(view)
    def explaining(request: HttpRequest, /, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except ValidationError as refusal:
            return render(request, "shared/file_refused.html", {"reason": refusal.message}, status=400)

    return explaining


def serve(attachment: Attachment) -> HttpResponse:
    return serve_file(file_for_readers(attachment), f"attachment-{attachment.pk}")


def serve_file(file: CleanFile, name: str) -> HttpResponse:
    kind, _, extension = file.content_type.partition("/")
    manner = "inline" if kind == "image" else "attachment"
    disposition = f'{manner}; filename="{name}.{extension}"'
    return HttpResponse(file.data, file.content_type, headers={"Content-Disposition": disposition})


def open_attachment(user: User, pk: int) -> HttpResponse:
    found = get_object_or_404(attachments_visible_to(user), pk=pk)
    response = serve(found)
    note_attachment_viewed(user=user, attachment=found)
    return response


@explains_refusals
@needs(Permission.SIGNED_IN)
def attachment(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return open_attachment(user, pk)
