"""The calls that say what to do about an event or a review."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to, with_details
from pse_reporting.insights.recommender.queries import recommend_for_event, recommend_for_review
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.web.shared.api_access import needs, signed_in


class RecommendationSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Its kind and id, such as “action 3”.")
    title = serializers.CharField()
    to_do = serializers.CharField(help_text="The action that it would make, if any.")
    warning = serializers.CharField(help_text="What was tried and did not work, if anything.")
    events = serializers.ListField(source="event_ids", child=serializers.IntegerField())
    came_back = serializers.IntegerField()
    verdict = serializers.CharField(source="source.verdict", default=None, allow_null=True)


class ForEvent(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=RecommendationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        user = signed_in(request)
        event = get_object_or_404(with_details(visible_to(user)), pk=pk)
        recommendations = recommend_for_event(user, event)
        return Response(RecommendationSerializer(recommendations, many=True).data)


class ForReview(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=RecommendationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        user = signed_in(request)
        review = get_object_or_404(reviews_visible_to(user), pk=pk)
        recommendations = recommend_for_review(user, review)
        return Response(RecommendationSerializer(recommendations, many=True).data)
