"""The factor map, recommendations and questions."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from patterns.questions import Asks
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.listing import EventFilter, newest_first, with_details
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.factors.factor_map import edges_at, judge_edge, seen_edges
from pse_reporting.insights.models import Edge
from pse_reporting.insights.questions.answers import goes_with, tried_for
from pse_reporting.insights.questions.parsing import link_question
from pse_reporting.insights.recommender.recommendations import recommend, recommend_for_review, terms_of
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.corrective_actions.effects import cases_like
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer, term_ids


class EdgeSerializer(serializers.ModelSerializer[Edge]):
    source = TermSummarySerializer()  # type: ignore[assignment]
    target = TermSummarySerializer()

    class Meta:
        model = Edge
        exclude = ["map"]


class SeenEdgeSerializer(serializers.Serializer[Any]):
    edge = EdgeSerializer()
    events = serializers.IntegerField(help_text="Yours, with both terms.")
    with_target = serializers.IntegerField()


class EdgeQuerySerializer(serializers.Serializer[None]):
    terms = term_ids(default=list)
    hidden = serializers.BooleanField(default=False)


class EdgeVerdictSerializer(serializers.Serializer[None]):
    edge = serializers.IntegerField(min_value=1, max_value=2**62)
    verdict = serializers.BooleanField(allow_null=True)


class Edges(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(parameters=[EdgeQuerySerializer], responses=SeenEdgeSerializer(many=True))
    def get(self, request: Request) -> Response:
        asked = valid(EdgeQuerySerializer(data=request.query_params))
        edges = edges_at(asked["terms"]) if asked["terms"] else Edge.objects.all()
        return Response(
            SeenEdgeSerializer(
                seen_edges(visible_to(request.user), edges, hidden=asked["hidden"]), many=True
            ).data
        )

    @extend_schema(request=EdgeVerdictSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        sent = valid(EdgeVerdictSerializer(data=request.data))
        judge_edge(
            officer=signed_in(request), edge=get_object_or_404(Edge, pk=sent["edge"]), verdict=sent["verdict"]
        )
        return Response(status=204)


class RecommendationSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Its kind and id, such as “action 3”.")
    title = serializers.CharField()
    events = serializers.ListField(source="event_ids", child=serializers.IntegerField())
    came_back = serializers.IntegerField()
    verdict = serializers.CharField(source="source.verdict", default=None, allow_null=True)


class ForEvent(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=RecommendationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        user = signed_in(request)
        events = [get_object_or_404(with_details(visible_to(user)), pk=pk)]
        return Response(
            RecommendationSerializer(
                recommend(user, terms_of(events), cases_like(user, events)), many=True
            ).data
        )


class ForReview(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=RecommendationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        user = signed_in(request)
        review = get_object_or_404(reviews_visible_to(user), pk=pk)
        return Response(RecommendationSerializer(recommend_for_review(user, review), many=True).data)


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
