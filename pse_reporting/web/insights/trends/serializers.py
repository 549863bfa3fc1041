"""Trends and explanations as the API gives them, and the options that it takes for a chart."""

from typing import Any

from rest_framework import serializers

from patterns.control import USUAL_RUN, ChartKind
from pse_reporting.taxonomy.models import Axis
from pse_reporting.web.events.selection_api import SENTENCE_HELP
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
    selection = serializers.CharField(source="selection.sentence", help_text=SENTENCE_HELP)
    period = PeriodSerializer()
    trend = TrendSerializer()
    breakdown = BreakdownSerializer()
    triage = TrendSerializer()
    closing = TrendSerializer()


class ChartingSerializer(serializers.Serializer[None]):
    rates = serializers.BooleanField(default=False)
    chart = serializers.ChoiceField([kind.value for kind in ChartKind], required=False)
    limits_until = serializers.DateField(default=None)
    run = serializers.IntegerField(min_value=USUAL_RUN - 1, max_value=USUAL_RUN + 1, default=USUAL_RUN)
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


class ComparisonSerializer(ExplanationSerializer):
    """Its context has the two selections, as `group` and `others`."""

    selection = serializers.SerializerMethodField(help_text="Which events the group has, in a sentence.")
    other_selection = serializers.SerializerMethodField(
        help_text="Those of these that are not in the group are the others."
    )

    def get_selection(self, explanation: object) -> str:
        return str(self.context["group"].sentence())

    def get_other_selection(self, explanation: object) -> str:
        return str(self.context["others"].sentence())
