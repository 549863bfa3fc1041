"""The answer to a question in plain words."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from patterns.questions import Asks
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import EventFilter, newest_first, visible_to
from pse_reporting.insights.questions.queries import goes_with, link_question, tried_for
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.insights.factors.api import SeenEdgeSerializer
from pse_reporting.web.insights.recommendations.api import RecommendationSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer


class AskingSerializer(serializers.Serializer[None]):
    q = serializers.CharField(max_length=NAME_LENGTH)


class AnswerFromGraphSerializer(serializers.Serializer[Any]):
    asks = serializers.CharField()
    terms = TermSummarySerializer(many=True)
    unit = serializers.IntegerField(source="unit.pk", default=None, allow_null=True)
    since = serializers.DateField(allow_null=True)
    until = serializers.DateField(allow_null=True)
    harm = serializers.CharField()
    least_harm = serializers.CharField()
    kind = serializers.CharField()
    unused = serializers.ListField(child=serializers.CharField())
    events = serializers.ListField(child=serializers.IntegerField(), help_text="The newest 100.")
    edges = SeenEdgeSerializer(many=True)
    recommendations = RecommendationSerializer(many=True)


class Answers(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(parameters=[AskingSerializer], responses=AnswerFromGraphSerializer)
    def get(self, request: Request) -> Response:
        user, reading = (
            signed_in(request),
            link_question(valid(AskingSerializer(data=request.query_params))["q"]),
        )
        if reading is None:
            raise serializers.ValidationError(
                {"q": "Ask what goes with something, what was tried, or how many."}
            )
        events = EventFilter(vars(reading), visible_to(user), request=request).qs
        answer = {
            "events": newest_first(events).values_list("pk", flat=True)[:100],
            "edges": goes_with(events, reading.terms) if reading.asks == Asks.GOES_WITH else [],
            "recommendations": tried_for(user, events, reading.terms) if reading.asks == Asks.TRIED else [],
        }
        return Response(AnswerFromGraphSerializer(vars(reading) | answer).data)
