"""The calls that list clusters, and watch, dismiss or review one."""

from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.insights.clusters.actions import dismiss_cluster, review_cluster, watch_cluster
from pse_reporting.insights.clusters.queries import SeenCluster, clusters_visible_to
from pse_reporting.insights.models import Cluster
from pse_reporting.web.corrective_actions.api import ActionSerializer
from pse_reporting.web.insights.trends.serializers import ExplanationSerializer, TrendSerializer
from pse_reporting.web.shared.api_access import needs, signed_in


class ClusterSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="cluster.pk")
    title = serializers.CharField()
    state = serializers.CharField(help_text="new, watched, reviewed or dismissed")
    found_on = serializers.DateField(source="cluster.found_on")
    is_growing = serializers.BooleanField()
    events = serializers.ListField(child=serializers.IntegerField(), source="event_ids")
    words = serializers.ListField(child=serializers.CharField())
    explanation = ExplanationSerializer()
    trend = TrendSerializer()
    earlier_actions = ActionSerializer(many=True)
    reviews = serializers.ListField(child=serializers.IntegerField(), source="review_ids")


class ClusterViewSet(viewsets.GenericViewSet[Cluster]):
    queryset = Cluster.objects.none()
    serializer_class = ClusterSerializer
    permission_classes = needs(Permission.REVIEW)

    def get_queryset(self) -> QuerySet[Cluster]:
        return clusters_visible_to(signed_in(self.request))

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or []
        seen = SeenCluster.each_of(signed_in(request), page)
        return self.get_paginated_response(ClusterSerializer(seen, many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        seen = SeenCluster(signed_in(request), self.get_object())
        return Response(ClusterSerializer(seen).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def watch(self, request: Request, pk: str) -> Response:
        watch_cluster(officer=signed_in(request), cluster=self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: str) -> Response:
        # A cluster with nothing to dismiss is no error here, because the answer gives its state.
        with suppress(NothingChangedError):
            dismiss_cluster(officer=signed_in(request), cluster=self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def review(self, request: Request, pk: str) -> Response:
        review_cluster(officer=signed_in(request), cluster=self.get_object())
        return self.retrieve(request, pk)
