"""Filing, and what a reporter sees of their own report."""

from typing import Any
from uuid import UUID, uuid4

from django.core.files import File
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.permissions import Permission
from pse_reporting.accounts.throttles import spend_filing, spend_receipt_try
from pse_reporting.events.clean_files import CleanFile, clean_file
from pse_reporting.events.conversation import progress_of
from pse_reporting.events.filing import Receipt, file_report, find_receipt, take_by_phone
from pse_reporting.events.models import Answer, Attachment, Message, Report
from pse_reporting.events.visibility import published_lessons, reports_by
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.feedback.votes import vote_on_lesson
from pse_reporting.matching.search.lesson_matching import answer_to, told_term_ids
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.web.lessons.api import LessonSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.guards import address_of, user_of
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer, term_ids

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


class AnswerSerializer(serializers.ModelSerializer[Answer]):
    class Meta:
        model = Answer
        fields = ["question", "value"]


class MessageSerializer(serializers.ModelSerializer[Message]):
    class Meta:
        model = Message
        fields = ["kind", "text", "day"]


class AttachmentSerializer(serializers.ModelSerializer[Attachment]):
    class Meta:
        model = Attachment
        fields = ["id", "content_type"]


class UploadSerializer(serializers.Serializer[None]):
    file = serializers.FileField()

    def validate_file(self, upload: File[bytes]) -> CleanFile:
        return clean_file(upload)


class FilingSerializer(serializers.ModelSerializer[Report]):
    terms = term_ids(accepted_only=True, default=list)
    answers = AnswerSerializer(many=True, default=list)
    phoned_in = serializers.BooleanField(default=False, help_text="For officers: `name` is the caller's.")
    name = serializers.CharField(
        max_length=NAME_LENGTH, default="", help_text="Unverified. Not needed with a token."
    )
    key = serializers.UUIDField(
        default=uuid4, help_text="A random UUID. Sending the same again files nothing new."
    )

    class Meta:
        model = Report
        fields = [*ACCOUNT, *CIRCUMSTANCES, "terms", "answers", "name", "key", "phoned_in"]

    def validate_key(self, key: UUID) -> UUID:
        if key.version != 4:
            raise serializers.ValidationError(
                "Use a random (version 4) UUID: the receipt code follows from it."
            )
        return key


class OwnReportSerializer(serializers.ModelSerializer[Report]):
    terms = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()
    answers = AnswerSerializer(many=True)
    messages = MessageSerializer(many=True)

    class Meta:
        model = Report
        fields = ["id", *ACCOUNT, *CIRCUMSTANCES, "filed_on", "terms", "answers", "progress", "messages"]

    def get_progress(self, report: Report) -> str:
        return progress_of(report)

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


class AdditionSerializer(serializers.Serializer[None]):
    text = serializers.CharField()


class ReceiptAdditionSerializer(CodeSerializer, AdditionSerializer):
    pass


class ReceiptUploadSerializer(CodeSerializer, UploadSerializer):
    pass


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
            return _answer(take_by_phone(officer=signed_in(request), report=Report(**fields), **rest), 201)
        return _answer(file_report(user=user, report=Report(**fields), **rest), 201)

    @extend_schema(request=AdditionSerializer)
    @action(detail=True, methods=["post"])
    def messages(self, request: Request, pk: str) -> Response:
        add_to_report(report=self.get_object(), **valid(AdditionSerializer(data=request.data)))
        return self.retrieve(request)


class ReceiptViewSet(viewsets.ViewSet):
    """The code goes in the body, so that it is in no address or log."""

    permission_classes = [AllowAny]

    def check_throttles(self, request: Request) -> None:
        spend_receipt_try(address_of(request))

    @extend_schema(request=CodeSerializer, responses={200: ReceiptSerializer})
    def create(self, request: Request) -> Response:
        return _answer(self._find(valid(CodeSerializer(data=request.data))["code"]))

    @extend_schema(request=LessonVoteSerializer, responses=ReceiptSerializer)
    @action(detail=False, methods=["post"])
    def votes(self, request: Request) -> Response:
        vote = valid(LessonVoteSerializer(data=request.data))
        receipt, lesson = (
            self._find(vote["code"]),
            get_object_or_404(published_lessons(), pk=vote["lesson"]),
        )
        vote_on_lesson(report=receipt.report, lesson=lesson, agrees=vote["agrees"], ballot=vote["ballot"])
        return _answer(receipt)

    @extend_schema(request=ReceiptAdditionSerializer, responses=ReceiptSerializer)
    @action(detail=False, methods=["post"])
    def messages(self, request: Request) -> Response:
        """Answer a question, or add to the report."""
        sent = valid(ReceiptAdditionSerializer(data=request.data))
        add_to_report(report=self._find(sent["code"]).report, text=sent["text"])
        return _answer(self._find(sent["code"]))

    @extend_schema(request=ReceiptUploadSerializer, responses=AttachmentSerializer)
    @action(detail=False, methods=["post"], parser_classes=[MultiPartParser])
    def attachments(self, request: Request) -> Response:
        # The code comes first, so that no file is converted for a stranger.
        receipt = self._find(valid(CodeSerializer(data=request.data))["code"])
        upload = valid(UploadSerializer(data=request.data))["file"]
        return Response(AttachmentSerializer(add_to_report(report=receipt.report, upload=upload)).data)

    def _find(self, code: str) -> Receipt:
        if receipt := find_receipt(code):
            return receipt
        raise exceptions.NotFound("No report has this code.")
