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
from pse_reporting.events.models import Report, ReportedPerson
from pse_reporting.events.queries import reports_by
from pse_reporting.reviews.triage.actions import add_to_report
from pse_reporting.web.answers.serializers import by_question
from pse_reporting.web.receipt.serializers import ReceiptSerializer, receipt_response
from pse_reporting.web.report.serializers import (
    CIRCUMSTANCES,
    TOLD_FIELDS,
    AdditionSerializer,
    FilingSerializer,
    OwnReportSerializer,
)
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.requests import address_of, user_of


class ReportViewSet(viewsets.ReadOnlyModelViewSet[Report]):
    """Anyone can file. A token lists its user's own named and confidential reports."""

    queryset = Report.objects.none()
    serializer_class = OwnReportSerializer

    def get_permissions(self) -> list[Any]:
        if self.action == "create":
            return [AllowAny()]
        return [permission_class() for permission_class in needs(Permission.SIGNED_IN)]

    def get_queryset(self) -> QuerySet[Report]:
        reports = reports_by(signed_in(self.request))
        return reports.prefetch_related("event__annotations", "answers", "other_people", "messages")

    @extend_schema(request=FilingSerializer, responses={201: ReceiptSerializer})
    def create(self, request: Request) -> Response:
        user = user_of(request)
        spend_filing(user, address_of(request))  # This comes first, so that refusals count too.
        sent = valid(FilingSerializer(data=request.data))
        if sent["phoned_in"]:
            receipt = take_by_phone(officer=signed_in(request), **_filing(sent))
        else:
            receipt = file_report(user=user, **_filing(sent))
        return receipt_response(receipt, status=201)

    @extend_schema(request=AdditionSerializer)
    @action(detail=True, methods=["post"])
    def messages(self, request: Request, pk: str) -> Response:
        report = self.get_object()
        sent = valid(AdditionSerializer(data=request.data))
        add_to_report(report=report, text=sent["text"])
        return self.retrieve(request)


def _filing(sent: dict[str, Any]) -> dict[str, Any]:
    """The arguments that both ways of filing take."""
    report_fields = {name: sent[name] for name in [*TOLD_FIELDS, *CIRCUMSTANCES] if name in sent}
    return {
        "report": Report(**report_fields),
        "key": sent["key"],
        "terms": sent["terms"],
        "name": sent["name"],
        "other_people": [ReportedPerson(**details) for details in sent["other_people"]],
        "answers": by_question(sent["answers"]),
    }
