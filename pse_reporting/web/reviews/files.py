"""The pages and calls for the files of reviews and corrective actions."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import CleanFile
from pse_reporting.reviews.files.actions import attach_to_review, note_file_viewed, remove_file
from pse_reporting.reviews.files.queries import files_visible_to
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import ReviewFile
from pse_reporting.web.shared.api_access import signed_in
from pse_reporting.web.shared.attachments import AttachmentField, serve_file
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs


class AttachForm(Form):
    file = AttachmentField()


@needs(Permission.READ_EVENTS)
def attach(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    form = AttachForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_errors():
            attach_to_review(user=user, review=review, upload=form.cleaned_data["file"])
            messages.success(request, "Attached.")
            return redirect("review", pk)
    context = {"form": form, "review": review, "title": "Attach a file", "verb": "Attach"}
    return render(request, "reviews/form.html", context)


@needs(Permission.SIGNED_IN)
def file_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _open(user, pk)


@needs(Permission.SIGNED_IN)
def remove(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    file = get_object_or_404(files_visible_to(user).defer("data"), pk=pk)
    form = Form(posted(request))
    if form.is_valid():
        with form.showing_errors():
            remove_file(user=user, file=file)
            messages.success(request, "The file has been removed.")
            return (
                redirect("review", file.review_id) if file.review_id else redirect("action", file.action_id)
            )
    context = {"form": form, "file": file, "title": "Remove this file?", "verb": "Remove it for good"}
    return render(request, "reviews/remove_file.html", context)


def _open(user: User, pk: int) -> HttpResponse:
    file = get_object_or_404(files_visible_to(user), pk=pk)
    note_file_viewed(user=user, file=file)
    return serve_file(CleanFile(file.content_type, bytes(file.data)), f"file-{file.pk}")


class FileSerializer(serializers.ModelSerializer[ReviewFile]):
    class Meta:
        model = ReviewFile
        fields = ["id", "content_type", "added_on"]


class OneFile(views.APIView):
    @extend_schema(responses={(200, "*/*"): bytes})
    def get(self, request: Request, pk: int) -> HttpResponse:
        return _open(signed_in(request), pk)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        user = signed_in(request)
        remove_file(user=user, file=get_object_or_404(files_visible_to(user).defer("data"), pk=pk))
        return Response(status=204)
