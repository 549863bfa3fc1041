"""The page and the call that count any filter's events by their answers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.insights.trends.queries import AnswerChart, answer_charts
from pse_reporting.web.events.filters import filter_context, page_filter
from pse_reporting.web.events.selection_api import SENTENCE_HELP, selection_of
from pse_reporting.web.insights.trends.addresses import events_url, narrowed_query
from pse_reporting.web.insights.trends.api import FilteredView
from pse_reporting.web.shared import api_access
from pse_reporting.web.shared.guards import needs


@needs(Permission.READ_EVENTS)
def charts_page(request: HttpRequest, user: User) -> HttpResponse:
    chosen = page_filter(request, user)
    context = filter_context(chosen)
    selection = chosen.selection
    if selection:
        charts = answer_charts(selection.events_for(user))
        # An address holds one answer. A link to a second would drop the first, and count other events.
        has_links = not (selection.question or selection.answer)
        context["charts"] = [(chart, _bars(request, chart, has_links=has_links)) for chart in charts]
    return render(request, "answers/charts.html", context)


def _bars(request: HttpRequest, chart: AnswerChart, *, has_links: bool) -> list[dict[str, Any]]:
    bars = []
    for bar in chart.bars:
        narrowing = {"question": chart.question.pk, "answer": bar.answer}
        placed = {"label": bar.label, "events": bar.events, "percent": round(100 * bar.events / chart.events)}
        if has_links:
            placed["url"] = events_url(request.GET, narrowing)
            placed["trend_url"] = f"{reverse('trends')}?{narrowed_query(request.GET, narrowing)}"
        bars.append(placed)
    return bars


class AnswerBarSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    answer = serializers.CharField(help_text="As the `answer` filter, it finds these events.")
    events = serializers.IntegerField()


class AnswerChartSerializer(serializers.Serializer[Any]):
    question = serializers.IntegerField(source="question.pk")
    text = serializers.CharField(source="question.text")
    events = serializers.IntegerField(help_text="Those that answered it.")
    bars = AnswerBarSerializer(many=True)
    earlier_wordings = serializers.ListField(child=serializers.CharField())
    has_more_answers = serializers.BooleanField()


class AnswerChartsSerializer(serializers.Serializer[Any]):
    selection = serializers.CharField(help_text=SENTENCE_HELP)
    questions = AnswerChartSerializer(many=True)


class AnswerCharts(FilteredView):
    # A typed answer is a person's words, so figures alone are not enough to be shown it.
    permission_classes = api_access.needs(Permission.READ_EVENTS)

    @extend_schema(responses=AnswerChartsSerializer, filters=True)
    def get(self, request: Request) -> Response:
        selection = selection_of(request)
        charts = answer_charts(selection.events_for(api_access.signed_in(request)))
        return Response(AnswerChartsSerializer({"selection": selection.sentence(), "questions": charts}).data)
