"""Reports to outside bodies, and their sheets."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import overseen_by
from pse_reporting.limits import LARGEST_ID, NAME_LENGTH, TEXT_LENGTH
from pse_reporting.reviews.models import Deadline, OutsideReport
from pse_reporting.reviews.outside_reports import actions
from pse_reporting.reviews.outside_reports.queries import Sheet, outside_deadlines, report_of
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class OutsideReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="deadline.pk", help_text="It is also the id of its deadline.")
    event = serializers.IntegerField(source="deadline.event_id")
    body = serializers.CharField()
    form = serializers.ChoiceField(OutsideReport.Form.choices)
    due_on = serializers.DateField(source="deadline.due_on")
    sent_on = serializers.DateField(source="deadline.done_on", allow_null=True)
    reference = serializers.CharField(allow_blank=True)

    def to_representation(self, instance: Deadline) -> dict[str, Any]:
        return dict(super().to_representation(report_of(instance)))


class OwedReportSerializer(serializers.Serializer[None]):
    event = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    body = serializers.CharField(max_length=NAME_LENGTH)
    form = serializers.ChoiceField(OutsideReport.Form.choices, default=OutsideReport.Form.GENERAL)
    due_on = serializers.DateField()


class SentSerializer(serializers.Serializer[None]):
    sent_on = serializers.DateField(allow_null=True)
    reference = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, default="")


class SheetLineSerializer(serializers.Serializer[Any]):
    group = serializers.CharField()
    link_id = serializers.CharField(source="question.link_id")
    question = serializers.CharField(source="question.text")
    answer = serializers.CharField(source="shown", allow_blank=True)
    codes = serializers.ListField(child=serializers.CharField())
    missing = serializers.BooleanField(source="is_missing")
    flagged = serializers.ListField(child=serializers.CharField())


class SheetAnswersSerializer(serializers.Serializer[None]):
    answers = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField(max_length=TEXT_LENGTH)),
        help_text="By link id. A choice is given by its label.",
    )


class ApprovedWordsSerializer(serializers.Serializer[None]):
    words = serializers.ListField(child=serializers.CharField())


_SHEET = SheetLineSerializer(many=True)


class OutsideReportViewSet(viewsets.ReadOnlyModelViewSet[Deadline]):
    """Nothing is submitted. These calls keep the record, and lay out a sheet to copy from."""

    queryset = Deadline.objects.none()
    serializer_class = OutsideReportSerializer
    permission_classes = needs(Permission.REVIEW)

    def get_queryset(self) -> QuerySet[Deadline]:
        return outside_deadlines(signed_in(self.request))

    @extend_schema(request=OwedReportSerializer, responses={201: OutsideReportSerializer})
    def create(self, request: Request) -> Response:
        officer = signed_in(request)
        owed = valid(OwedReportSerializer(data=request.data))
        event = get_object_or_404(overseen_by(officer), pk=owed.pop("event"))
        deadline = actions.owe_outside_report(officer=officer, event=event, **owed)
        return Response(OutsideReportSerializer(deadline).data, status=201)

    def destroy(self, request: Request, pk: int) -> Response:
        actions.withdraw_outside_report(officer=signed_in(request), deadline=self.get_object())
        return Response(status=204)

    @extend_schema(responses=_SHEET)
    @action(detail=True, pagination_class=None)
    def sheet(self, request: Request, pk: int) -> Response:
        return self._sheet()

    @extend_schema(request=SheetAnswersSerializer, responses=_SHEET)
    @action(detail=True, methods=["post"], pagination_class=None)
    def answers(self, request: Request, pk: int) -> Response:
        deadline = self.get_object()
        given = valid(SheetAnswersSerializer(data=request.data))
        actions.fill_in_sheet(officer=signed_in(request), deadline=deadline, **given)
        return self._sheet()

    @extend_schema(request=ApprovedWordsSerializer, responses=_SHEET)
    @action(detail=True, methods=["post"], pagination_class=None)
    def identifiers(self, request: Request, pk: int) -> Response:
        deadline = self.get_object()
        given = valid(ApprovedWordsSerializer(data=request.data))
        actions.approve_identifiers(officer=signed_in(request), deadline=deadline, **given)
        return self._sheet()

    @extend_schema(request=SentSerializer, responses=OutsideReportSerializer)
    @action(detail=True, methods=["post"])
    def sent(self, request: Request, pk: int) -> Response:
        deadline = self.get_object()
        given = valid(SentSerializer(data=request.data))
        actions.record_outside_report(officer=signed_in(request), deadline=deadline, **given)
        return Response(OutsideReportSerializer(self.get_object()).data)

    def _sheet(self) -> Response:
        lines = Sheet(report_of(self.get_object())).lines
        return Response(SheetLineSerializer(lines, many=True).data)
