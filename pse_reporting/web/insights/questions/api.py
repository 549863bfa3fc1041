"""The call that answers a question in plain words."""

from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import newest_first
from pse_reporting.insights.questions.queries import answer_question, parse_question, units_out_of_sight
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.insights.factors.api import SeenEdgeSerializer
from pse_reporting.web.insights.figures import reader_for_question
from pse_reporting.web.insights.recommendations.api import RecommendationSerializer
from pse_reporting.web.insights.trends.serializers import TrendSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer

_NEWEST_EVENTS_GIVEN = 100
_LISTS_THEM = "The query string with which `events/` lists them."


class QuestionQuerySerializer(serializers.Serializer[None]):
    q = serializers.CharField(max_length=NAME_LENGTH)


class AnswerRowSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    events = serializers.IntegerField()
    rate = serializers.FloatField(
        source="rate.per_thousand", default=None, allow_null=True, help_text="Per 1,000 bed-days."
    )
    filter = serializers.CharField(source="selection.query_string", help_text=_LISTS_THEM)


class AnswerFromGraphSerializer(serializers.Serializer[Any]):
    unused = serializers.ListField(
        source="parsed.unused",
        child=serializers.CharField(),
        help_text="What was not understood. If there is any, `count` is null and no figures are given.",
    )
    notes = serializers.ListField(source="parsed.notes", child=serializers.CharField())
    asks = serializers.CharField(source="parsed.question.asks")
    by = serializers.CharField(source="parsed.question.by", allow_null=True)
    sentence = serializers.CharField(source="answer.selection.sentence")
    filter = serializers.CharField(source="answer.selection.query_string", help_text=_LISTS_THEM)
    terms = TermSummarySerializer(source="answer.selection.terms", many=True)
    unit = serializers.IntegerField(allow_null=True, help_text="If there is just one.")
    since = serializers.DateField(source="answer.selection.since", allow_null=True)
    until = serializers.DateField(source="answer.selection.until", allow_null=True)
    harm = serializers.CharField(help_text="If there is just one.")
    least_harm = serializers.CharField(source="answer.selection.least_harm")
    kind = serializers.CharField(help_text="If there is just one.")
    count = serializers.IntegerField(allow_null=True)
    verdict = serializers.ListField(child=serializers.CharField())
    rows = AnswerRowSerializer(many=True)
    trends = TrendSerializer(many=True)
    events = serializers.ListField(
        child=serializers.IntegerField(), help_text=f"The newest {_NEWEST_EVENTS_GIVEN}."
    )
    edges = SeenEdgeSerializer(source="answer.edges", many=True)
    recommendations = RecommendationSerializer(source="answer.recommendations", many=True)


class Answers(views.APIView):
    permission_classes = needs(Permission.READ_FIGURES)

    @extend_schema(parameters=[QuestionQuerySerializer], responses=AnswerFromGraphSerializer)
    def get(self, request: Request) -> Response:
        user = signed_in(request)
        query = valid(QuestionQuerySerializer(data=request.query_params))
        parsed = parse_question(query["q"], user)
        if parsed is None:
            raise serializers.ValidationError(
                {"q": "Ask how many, which has most, whether they are rising, why, or what was tried."}
            )
        reader = reader_for_question(user, parsed.question)
        answer = answer_question(reader, parsed.question)
        selection = answer.selection
        out_of_sight = [unit.name for unit in units_out_of_sight(reader, selection)]
        if out_of_sight:
            note = f"You do not see the events of {', '.join(out_of_sight)}."
            parsed = replace(parsed, notes=[note, *parsed.notes])
        is_all_out_of_sight = bool(out_of_sight) and len(out_of_sight) == len(selection.units)
        has_figures = not parsed.unused and not is_all_out_of_sight
        event_ids = newest_first(selection.events_for(user)).values_list("pk", flat=True)
        answered = {
            "parsed": parsed,
            "answer": answer,
            "unit": selection.units[0].pk if len(selection.units) == 1 else None,
            "harm": _only(selection.harms),
            "kind": _only(selection.kinds),
            "count": answer.count if has_figures else None,
            "verdict": answer.verdict if has_figures else [],
            "rows": answer.rows if has_figures else [],
            "trends": answer.trends if has_figures else [],
            "events": event_ids[:_NEWEST_EVENTS_GIVEN],
        }
        return Response(AnswerFromGraphSerializer(answered).data)


def _only(choices: tuple[str, ...]) -> str:
    return choices[0] if len(choices) == 1 else ""
