"""A receipt, and what is sent with its code."""

from typing import Any

from django.db.models import prefetch_related_objects
from rest_framework import serializers
from rest_framework.response import Response

from pse_reporting.events.queries import Receipt
from pse_reporting.matching.search.queries import answer_to
from pse_reporting.remembering import remembering
from pse_reporting.reviews.answers.queries import asked_of_reporter
from pse_reporting.web.answers.serializers import AskedSerializer, GivenAnswerSerializer
from pse_reporting.web.lessons.api import LessonSerializer
from pse_reporting.web.report.serializers import AdditionSerializer, OwnReportSerializer, UploadSerializer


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
    questions = AskedSerializer(many=True, help_text="Those that the reporter may still answer.")


class CodeSerializer(serializers.Serializer[None]):
    code = serializers.CharField()


class LessonVoteSerializer(CodeSerializer):
    lesson = serializers.IntegerField()
    agrees = serializers.BooleanField(allow_null=True, help_text="null withdraws the vote.")
    ballot = serializers.CharField(default="")


class ReceiptAdditionSerializer(CodeSerializer, AdditionSerializer):
    pass


class ReceiptAnswersSerializer(CodeSerializer):
    answers = GivenAnswerSerializer(many=True)


class ReceiptUploadSerializer(CodeSerializer, UploadSerializer):
    pass


@remembering()
def receipt_response(receipt: Receipt, *, status: int = 200) -> Response:
    prefetch_related_objects([receipt.report], "event__annotations", "answers")
    answer = answer_to(receipt.report)
    general_advice: list[str] = []
    for _term, solutions in answer.advice:
        general_advice += solutions
    content = {
        "code": receipt.code,
        "report": receipt.report,
        "lessons": answer.lessons,
        "general_advice": general_advice,
        "questions": asked_of_reporter(receipt.report) if receipt.report.event.counted_as.is_open else [],
    }
    return Response(ReceiptSerializer(content).data, status)
