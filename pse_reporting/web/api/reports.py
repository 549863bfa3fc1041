"""Filing, and what a reporter sees of their own report."""

from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.permissions import Permission
from pse_reporting.accounts.throttles import spend_filing, spend_receipt_try
from pse_reporting.events.filing import Receipt, file_report, find_receipt
from pse_reporting.events.models import Report
from pse_reporting.events.visibility import published_lessons, reports_by
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.advice import answer_to, told_term_ids
from pse_reporting.matching.votes import vote_on_lesson
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.access import address_of, user_of
from pse_reporting.web.api.access import needs, signed_in, valid
from pse_reporting.web.api.lessons import LessonSerializer
from pse_reporting.web.api.terms import TermSummarySerializer, term_ids

CIRCUMSTANCES = [
    "occurred_on",
    "occurred_at",
    "approximate",
    "unit",
    "kind",
    "affected",
    "harm",
    "officers_only",
]
ACCOUNT = ["narrative", "immediate_action", "prevention", "patient_reference", "identity"]


class FilingSerializer(serializers.ModelSerializer[Report]):
    terms = term_ids(default=list)
    name = serializers.CharField(
        max_length=NAME_LENGTH, default="", help_text="Unverified. Not needed with a token."
    )
    key = serializers.UUIDField(
        default=uuid4, help_text="A random UUID. Sending the same again files nothing new."
    )

    class Meta:
        model = Report
        fields = [*ACCOUNT, *CIRCUMSTANCES, "terms", "name", "key"]

    def validate_key(self, key: UUID) -> UUID:
        if key.version != 4:
            raise serializers.ValidationError(
                "Use a random (version 4) UUID: the receipt code follows from it."
            )
        return key


class OwnReportSerializer(serializers.ModelSerializer[Report]):
    terms = serializers.SerializerMethodField()

    class Meta:
        model = Report
        fields = ["id", *ACCOUNT, *CIRCUMSTANCES, "filed_on", "terms"]

    @extend_schema_field(TermSummarySerializer(many=True))
    def get_terms(self, report: Report) -> Any:
        terms = catalogue().terms
        return TermSummarySerializer([terms[pk] for pk in told_term_ids(report)], many=True).data


class ReasonSerializer(serializers.Serializer[None]):
    axis = serializers.CharField()
    shared_terms = serializers.ListField(child=serializers.CharField())
    shared_ancestors = serializers.ListField(child=serializers.CharField())
    shared_words = serializers.ListField(child=serializers.CharField())
    suggested_for = serializers.ListField(
        child=serializers.CharField(), help_text="“query”, “match” or both."
    )
    sentence = serializers.CharField()


class MatchedLessonSerializer(serializers.Serializer[None]):
    lesson = LessonSerializer()
    reasons = ReasonSerializer(many=True)
    ballot = serializers.CharField()
    agrees = serializers.BooleanField(allow_null=True)


class ReceiptSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    report = OwnReportSerializer()
    lessons = MatchedLessonSerializer(many=True)
    general_advice = serializers.ListField(child=serializers.CharField())


class CodeSerializer(serializers.Serializer[None]):
    code = serializers.CharField()


class LessonVoteSerializer(CodeSerializer):
    lesson = serializers.IntegerField()
    agrees = serializers.BooleanField(allow_null=True, help_text="null withdraws the vote.")
    ballot = serializers.CharField(default="")


def _answer(receipt: Receipt, status: int = 200) -> Response:
    found = answer_to(receipt.report)
    advice = [solution for _, solutions in found.advice for solution in solutions]
    answer = vars(receipt) | {"lessons": found.lessons, "general_advice": advice}
    return Response(ReceiptSerializer(answer).data, status)


class ReportViewSet(viewsets.ReadOnlyModelViewSet[Report]):
    """Anyone can file. A token lists its user's own named and confidential reports."""

    queryset = Report.objects.none()
    serializer_class = OwnReportSerializer

    def get_permissions(self) -> list[Any]:
        return [each() for each in ([AllowAny] if self.action == "create" else needs(Permission.SIGNED_IN))]

    def get_queryset(self) -> QuerySet[Report]:
        return reports_by(signed_in(self.request)).prefetch_related("event__annotations")

    @extend_schema(request=FilingSerializer, responses={201: ReceiptSerializer})
    def create(self, request: Request) -> Response:
        fields, user = valid(FilingSerializer(data=request.data)), user_of(request)
        spend_filing(user, address_of(request))
        rest = {name: fields.pop(name) for name in ("key", "terms", "name")}
        return _answer(file_report(user=user, report=Report(**fields), **rest), 201)


class ReceiptViewSet(viewsets.ViewSet):
    """The code goes in the body, so that it is in no address or log."""

    permission_classes = [AllowAny]

    @extend_schema(request=CodeSerializer, responses={200: ReceiptSerializer})
    def create(self, request: Request) -> Response:
        return _answer(self._find(request, valid(CodeSerializer(data=request.data))["code"]))

    @extend_schema(request=LessonVoteSerializer, responses=ReceiptSerializer)
    @action(detail=False, methods=["post"])
    def votes(self, request: Request) -> Response:
        vote = valid(LessonVoteSerializer(data=request.data))
        receipt, lesson = (
            self._find(request, vote["code"]),
            get_object_or_404(published_lessons(), pk=vote["lesson"]),
        )
        vote_on_lesson(report=receipt.report, lesson=lesson, agrees=vote["agrees"], ballot=vote["ballot"])
        return _answer(receipt)

    def _find(self, request: Request, code: str) -> Receipt:
        spend_receipt_try(address_of(request))
        if receipt := find_receipt(code):
            return receipt
        raise exceptions.NotFound("No report has this code.")
