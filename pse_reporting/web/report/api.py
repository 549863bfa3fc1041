"""Filing, and what a reporter sees of their own report."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.actions import spend_filing
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import file_report, take_by_phone
from pse_reporting.events.models import Report
from pse_reporting.events.queries import reports_by
from pse_reporting.reviews.triage.actions import add_to_report
from pse_reporting.web.receipt.serializers import ReceiptSerializer, answer
from pse_reporting.web.report.serializers import AdditionSerializer, FilingSerializer, OwnReportSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.requests import address_of, user_of


class ReportViewSet(viewsets.ReadOnlyModelViewSet[Report]):
    """Anyone can file. A token lists its user's own named and confidential reports."""

    queryset = Report.objects.none()
    serializer_class = OwnReportSerializer

    def get_permissions(self) -> list[Any]:
        return [each() for each in ([AllowAny] if self.action == "create" else needs(Permission.SIGNED_IN))]

    def get_queryset(self) -> QuerySet[Report]:
        return reports_by(signed_in(self.request)).prefetch_related(
            "event__annotations", "answers", "messages"
        )

    @extend_schema(request=FilingSerializer, responses={201: ReceiptSerializer})
    def create(self, request: Request) -> Response:
        user = user_of(request)
        spend_filing(user, address_of(request))  # first, so that refusals count too
        fields = valid(FilingSerializer(data=request.data))
        rest = {name: fields.pop(name) for name in ("key", "terms", "name")}
        rest["answers"] = {each["question"]: each["value"] for each in fields.pop("answers")}
        if fields.pop("phoned_in"):
            return answer(take_by_phone(officer=signed_in(request), report=Report(**fields), **rest), 201)
        return answer(file_report(user=user, report=Report(**fields), **rest), 201)

    @extend_schema(request=AdditionSerializer)
    @action(detail=True, methods=["post"])
    def messages(self, request: Request, pk: str) -> Response:
        add_to_report(report=self.get_object(), **valid(AdditionSerializer(data=request.data)))
        return self.retrieve(request)
