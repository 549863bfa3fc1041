"""Trends, explanations and bed-days."""

from typing import Any

from django.db.models import QuerySet
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from patterns.control import USUAL_RUN, ChartKind
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.queries import MarkFilter
from pse_reporting.insights.trends.queries import Charting, Chosen, comparison, overview
from pse_reporting.taxonomy.models import Axis
from pse_reporting.web.shared.api_access import needs, signed_in
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer


class PeriodSerializer(serializers.Serializer[Any]):
    since = serializers.DateField()
    until = serializers.DateField()


class PointSerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    value = serializers.FloatField()
    events = serializers.IntegerField()
    lower = serializers.FloatField(allow_null=True)
    upper = serializers.FloatField(allow_null=True)
    signal = serializers.BooleanField()
    unfinished = serializers.BooleanField()
    filter = serializers.DictField(
        help_text="With the chart's own filter, `events/` lists this point's events."
    )


class TrendSerializer(serializers.Serializer[Any]):
    measure = serializers.CharField()
    chart = serializers.CharField(source="kind", allow_null=True)
    centre = serializers.FloatField(allow_null=True)
    points = PointSerializer(many=True)
    signals = serializers.ListField(child=serializers.CharField())
    notes = serializers.ListField(child=serializers.CharField())


class ParetoBarSerializer(serializers.Serializer[Any]):
    term = TermSummarySerializer()
    events = serializers.IntegerField()
    share_so_far = serializers.FloatField()


class HeatRowSerializer(serializers.Serializer[Any]):
    unit = serializers.IntegerField(source="unit.pk")
    events = serializers.IntegerField()
    cells = serializers.ListField(child=serializers.IntegerField(), help_text="One for each bar.")


class BreakdownSerializer(serializers.Serializer[Any]):
    events = serializers.IntegerField()
    bars = ParetoBarSerializer(many=True)
    rows = HeatRowSerializer(many=True)


class OverviewSerializer(serializers.Serializer[Any]):
    period = PeriodSerializer()
    trend = TrendSerializer()
    breakdown = BreakdownSerializer()
    triage = TrendSerializer()
    closing = TrendSerializer()


class ChartingSerializer(serializers.Serializer[None]):
    rates = serializers.BooleanField(default=False)
    chart = serializers.ChoiceField([kind.value for kind in ChartKind], required=False)
    limits_until = serializers.DateField(default=None)
    run = serializers.IntegerField(min_value=6, max_value=8, default=USUAL_RUN)
    by = serializers.SlugRelatedField(
        slug_field="name", queryset=Axis.objects.all(), default=None, help_text="An axis."
    )


class FitSerializer(serializers.Serializer[Any]):
    members = serializers.IntegerField()
    outsiders = serializers.IntegerField()
    inclusivity = serializers.FloatField()
    exclusivity = serializers.FloatField()


class ScoredTermSerializer(FitSerializer):
    term = TermSummarySerializer()
    specificity = serializers.FloatField()
    p = serializers.FloatField()


class TermSetSerializer(FitSerializer):
    clauses = serializers.ListField(child=TermSummarySerializer(many=True))


class ExplanationSerializer(serializers.Serializer[Any]):
    sentence = serializers.CharField()
    size = serializers.IntegerField()
    others = serializers.IntegerField()
    is_significant = serializers.BooleanField(source="best.is_significant")
    best = TermSetSerializer()
    stepped_down = TermSetSerializer()
    terms = ScoredTermSerializer(many=True)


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
