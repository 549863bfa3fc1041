"""The call that answers a question in plain words."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import newest_first
from pse_reporting.insights.questions.queries import answer_question, events_asked_about, parse_question
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.insights.factors.api import SeenEdgeSerializer
from pse_reporting.web.insights.recommendations.api import RecommendationSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer

_NEWEST_EVENTS_GIVEN = 100


class QuestionQuerySerializer(serializers.Serializer[None]):
    q = serializers.CharField(max_length=NAME_LENGTH)


class AnswerFromGraphSerializer(serializers.Serializer[Any]):
    asks = serializers.CharField(source="question.asks")
    terms = TermSummarySerializer(source="question.terms", many=True)
    unit = serializers.IntegerField(source="question.unit.pk", default=None, allow_null=True)
    since = serializers.DateField(source="question.since", allow_null=True)
    until = serializers.DateField(source="question.until", allow_null=True)
    harm = serializers.CharField(source="question.harm")
    least_harm = serializers.CharField(source="question.least_harm")
    kind = serializers.CharField(source="question.kind")
    unused = serializers.ListField(source="question.unused", child=serializers.CharField())
    events = serializers.ListField(
        child=serializers.IntegerField(), help_text=f"The newest {_NEWEST_EVENTS_GIVEN}."
    )
    edges = SeenEdgeSerializer(source="answer.edges", many=True)
    recommendations = RecommendationSerializer(source="answer.recommendations", many=True)


class Answers(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(parameters=[QuestionQuerySerializer], responses=AnswerFromGraphSerializer)
    def get(self, request: Request) -> Response:
        user = signed_in(request)
        query = valid(QuestionQuerySerializer(data=request.query_params))
        question = parse_question(query["q"])
        if question is None:
            raise serializers.ValidationError(
                {"q": "Ask what goes with something, what was tried, or how many."}
            )
        events = events_asked_about(user, question)
        answered = {
            "question": question,
            "events": newest_first(events).values_list("pk", flat=True)[:_NEWEST_EVENTS_GIVEN],
            "answer": answer_question(user, question.asks, events, question.terms),
        }
        return Response(AnswerFromGraphSerializer(answered).data)
