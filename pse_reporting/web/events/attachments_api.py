"""The attachments that a user may open."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import views
from rest_framework.request import Request

from pse_reporting.web.shared.api_access import signed_in
from pse_reporting.web.shared.attachments import open_attachment


class AttachmentFile(views.APIView):
    @extend_schema(responses={(200, "*/*"): bytes})
    def get(self, request: Request, pk: int) -> HttpResponse:
        return open_attachment(signed_in(request), pk)
