"""Trends, explanations and bed-days."""

from django.db.models import QuerySet
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from patterns.control import ChartKind
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.queries import MarkFilter
from pse_reporting.insights.trends.queries import Charting, Chosen, comparison, overview
from pse_reporting.web.insights.trends.serializers import (
    ChartingSerializer,
    ExplanationSerializer,
    OverviewSerializer,
)
from pse_reporting.web.shared.api_access import needs, signed_in


def _filtered(request: Request, prefix: str | None = None) -> tuple[QuerySet[Event], Chosen]:
    filters = MarkFilter(request.query_params, visible_to(request.user), request=request, prefix=prefix)
    if not filters.is_valid():
        raise serializers.ValidationError(filters.errors)
    return filters.qs, filters.form.cleaned_data


class FilteredView(generics.GenericAPIView[Event]):
    queryset = Event.objects.none()
    permission_classes = needs(Permission.READ_EVENTS)
    filter_backends = [DjangoFilterBackend]
    filterset_class = MarkFilter


class Trends(FilteredView):
    @extend_schema(parameters=[ChartingSerializer], responses=OverviewSerializer, filters=True)
    def get(self, request: Request) -> Response:
        user, options = signed_in(request), ChartingSerializer(data=request.query_params)
        options.is_valid(raise_exception=True)  # `valid` would refuse the filter's fields
        wanted = options.validated_data
        kind = ChartKind(wanted["chart"]) if wanted.get("chart") else None
        how = Charting(kind, wanted["limits_until"], wanted["run"])
        events, chosen = _filtered(request)
        shown = overview(user, events, chosen, how, rates=wanted["rates"], axis=wanted["by"])
        return Response(OverviewSerializer(shown).data)


class Explanations(FilteredView):
    @extend_schema(responses=ExplanationSerializer, filters=True)
    def get(self, request: Request) -> Response:
        """Against all other events, or those chosen by the same filters with `other-` before their names."""
        group, chosen = _filtered(request)
        others, against = _filtered(request, "other")
        return Response(ExplanationSerializer(comparison(group, others, chosen, against)).data)
