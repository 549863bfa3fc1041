"""Opening a receipt by its code, and adding to its report."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.actions import spend_receipt_try
from pse_reporting.events.queries import Receipt, find_receipt, published_lessons
from pse_reporting.matching.feedback.actions import vote_on_lesson
from pse_reporting.reviews.answers.actions import add_reporters_answers
from pse_reporting.reviews.triage.actions import add_to_report
from pse_reporting.web.answers.serializers import by_question
from pse_reporting.web.receipt.serializers import (
    CodeSerializer,
    LessonVoteSerializer,
    ReceiptAdditionSerializer,
    ReceiptAnswersSerializer,
    ReceiptSerializer,
    ReceiptUploadSerializer,
    receipt_response,
)
from pse_reporting.web.report.serializers import AttachmentSerializer, UploadSerializer
from pse_reporting.web.shared.api_access import valid
from pse_reporting.web.shared.requests import address_of


class ReceiptViewSet(viewsets.ViewSet):
    """The code goes in the body, so that it is in no address or log."""

    permission_classes = [AllowAny]

    def check_throttles(self, request: Request) -> None:
        spend_receipt_try(address_of(request))

    @extend_schema(request=CodeSerializer, responses={200: ReceiptSerializer})
    def create(self, request: Request) -> Response:
        sent = valid(CodeSerializer(data=request.data))
        return receipt_response(_receipt_with(sent["code"]))

    @extend_schema(request=LessonVoteSerializer, responses=ReceiptSerializer)
    @action(detail=False, methods=["post"])
    def votes(self, request: Request) -> Response:
        vote = valid(LessonVoteSerializer(data=request.data))
        receipt = _receipt_with(vote["code"])
        lesson = get_object_or_404(published_lessons(), pk=vote["lesson"])
        vote_on_lesson(report=receipt.report, lesson=lesson, agrees=vote["agrees"], ballot=vote["ballot"])
        return receipt_response(receipt)

    @extend_schema(request=ReceiptAdditionSerializer, responses=ReceiptSerializer)
    @action(detail=False, methods=["post"])
    def messages(self, request: Request) -> Response:
        """Answer a question, or add to the report."""
        sent = valid(ReceiptAdditionSerializer(data=request.data))
        receipt = _receipt_with(sent["code"])
        add_to_report(report=receipt.report, text=sent["text"])
        # It is read again, since an addition can reopen the event.
        return receipt_response(_receipt_with(sent["code"]))

    @extend_schema(request=ReceiptAnswersSerializer, responses=ReceiptSerializer)
    @action(detail=False, methods=["post"])
    def answers(self, request: Request) -> Response:
        """Answer some of the receipt's `questions`. An answer that has been given cannot be changed."""
        sent = valid(ReceiptAnswersSerializer(data=request.data))
        receipt = _receipt_with(sent["code"])
        add_reporters_answers(report=receipt.report, answers=by_question(sent["answers"]))
        return receipt_response(_receipt_with(sent["code"]))

    @extend_schema(request=ReceiptUploadSerializer, responses=AttachmentSerializer)
    @action(detail=False, methods=["post"], parser_classes=[MultiPartParser])
    def attachments(self, request: Request) -> Response:
        # The code comes first, so that no file is converted for a stranger.
        code = valid(CodeSerializer(data=request.POST))["code"]
        receipt = _receipt_with(code)
        upload = valid(UploadSerializer(data=request.FILES))["file"]
        attachment = add_to_report(report=receipt.report, upload=upload)
        return Response(AttachmentSerializer(attachment).data)


def _receipt_with(code: str) -> Receipt:
    receipt = find_receipt(code)
    if receipt is None:
        raise exceptions.NotFound("No report has this code.")
    return receipt
