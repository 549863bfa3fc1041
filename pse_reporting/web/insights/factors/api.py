"""The calls that list the edges of the factor maps, and judge one."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.insights.factors.actions import judge_edge
from pse_reporting.insights.factors.queries import edges_at, seen_edges
from pse_reporting.insights.models import Edge
from pse_reporting.limits import LARGEST_ID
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
    edge = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    verdict = serializers.BooleanField(allow_null=True)


class Edges(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(parameters=[EdgeQuerySerializer], responses=SeenEdgeSerializer(many=True))
    def get(self, request: Request) -> Response:
        query = valid(EdgeQuerySerializer(data=request.query_params))
        edges = edges_at(query["terms"]) if query["terms"] else Edge.objects.all()
        seen = seen_edges(signed_in(request), edges, with_hidden=query["hidden"])
        return Response(SeenEdgeSerializer(seen, many=True).data)

    @extend_schema(request=EdgeVerdictSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        sent = valid(EdgeVerdictSerializer(data=request.data))
        edge = get_object_or_404(Edge, pk=sent["edge"])
        judge_edge(officer=signed_in(request), edge=edge, verdict=sent["verdict"])
        return Response(status=204)
