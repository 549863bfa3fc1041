"""The calls that give the trends of any filter, and what sets its events apart."""

from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from patterns.control import ChartKind
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.insights.trends.queries import Charting, comparison, overview
from pse_reporting.web.events.selection_api import selection_of
from pse_reporting.web.events.selection_filter import SelectionFilter
from pse_reporting.web.insights.figures import reader_for
from pse_reporting.web.insights.trends.serializers import (
    ChartingSerializer,
    ComparisonSerializer,
    OverviewSerializer,
)
from pse_reporting.web.shared.api_access import needs, signed_in


class FilteredView(generics.GenericAPIView[Event]):
    # The schema reads the filter's parameters from these attributes.
    queryset = Event.objects.none()
    permission_classes = needs(Permission.READ_EVENTS)
    filter_backends = [DjangoFilterBackend]
    filterset_class = SelectionFilter


class Trends(FilteredView):
    permission_classes = needs(Permission.READ_FIGURES)

    @extend_schema(parameters=[ChartingSerializer], responses=OverviewSerializer, filters=True)
    def get(self, request: Request) -> Response:
        serializer = ChartingSerializer(data=request.query_params)
        # The usual `valid` would refuse the filter's fields, which are in the same query.
        serializer.is_valid(raise_exception=True)
        options = serializer.validated_data
        charting = Charting(
            kind=ChartKind(options["chart"]) if options.get("chart") else None,
            limits_until=options["limits_until"],
            run=options["run"],
        )
        selection = selection_of(request)
        reader = reader_for(signed_in(request), selection)
        figures = overview(reader, selection, charting, rates=options["rates"], axis=options["by"])
        return Response(OverviewSerializer(figures).data)


class Explanations(FilteredView):
    @extend_schema(responses=ComparisonSerializer, filters=True)
    def get(self, request: Request) -> Response:
        """Against all other events, or those chosen by the same filters with `other-` before their names."""
        group = selection_of(request)
        others = selection_of(request, prefix="other")
        compared = comparison(signed_in(request), group, others)
        return Response(ComparisonSerializer(compared, context={"group": group, "others": others}).data)
