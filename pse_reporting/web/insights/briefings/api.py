"""The calls that give a unit's huddle and noticeboard, and the committee pack."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.models import Unit, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import units_in_scope
from pse_reporting.insights.briefings.queries import BriefedAction, board_pack, huddle, noticeboard
from pse_reporting.web.corrective_actions.api import ActionSerializer, OutcomeSerializer
from pse_reporting.web.events.serializers import EventSerializer
from pse_reporting.web.insights.briefings.forms import PackForm
from pse_reporting.web.insights.clusters.api import ClusterSerializer
from pse_reporting.web.insights.figures import reader_of_the_pack
from pse_reporting.web.insights.trends.serializers import (
    BreakdownSerializer,
    PeriodSerializer,
    TrendSerializer,
)
from pse_reporting.web.lessons.api import LessonSerializer
from pse_reporting.web.serious_events.api import TrackerRowSerializer
from pse_reporting.web.shared.api_access import needs, signed_in

_ONLY_ON_THE_ACTIONS_PAGE = ("description", "measure", "evidence", "sent_back_because", "terms")


class NoticeboardSerializer(serializers.Serializer[Any]):
    period = PeriodSerializer()
    reports_at_least = serializers.IntegerField()
    good_catches_at_least = serializers.IntegerField()
    lessons = LessonSerializer(many=True)


class BriefedActionSerializer(ActionSerializer):
    """An action. If the caller cannot open it, the only text given is its title."""

    def to_representation(self, instance: Any) -> dict[str, Any]:
        briefed: BriefedAction = instance
        shown = super().to_representation(briefed.action)
        if not briefed.may_open:
            for name in _ONLY_ON_THE_ACTIONS_PAGE:
                del shown[name]
        return shown


class HuddleSerializer(serializers.Serializer[Any]):
    events = EventSerializer(many=True, source="events.newest")
    events_sentence = serializers.CharField(source="events.selection.sentence")
    found_elsewhere = EventSerializer(
        many=True, source="found_elsewhere.newest", help_text="They arose on this unit."
    )
    good_catches = EventSerializer(many=True, source="good_catches.newest")
    good_catches_sentence = serializers.CharField(source="good_catches.selection.sentence")
    good_care = EventSerializer(many=True)
    lessons = LessonSerializer(many=True)
    actions = BriefedActionSerializer(many=True)
    checks = BriefedActionSerializer(many=True)


class FixSerializer(serializers.Serializer[Any]):
    action = ActionSerializer()
    outcome = OutcomeSerializer()


class SeriousSummarySerializer(serializers.Serializer[Any]):
    reference = serializers.CharField(source="event.reference")
    summary = serializers.CharField(help_text="An officer's. It is empty until one is written.")


class PackQuerySerializer(serializers.Serializer[None]):
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)
    site = serializers.IntegerField(required=False)
    unit = serializers.ListField(child=serializers.IntegerField(), required=False)


class PackDutySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    on_time = serializers.IntegerField()
    late = serializers.IntegerField()
    still_owed = serializers.IntegerField()


class PackRateSerializer(serializers.Serializer[Any]):
    term = serializers.IntegerField(source="term.pk")
    name = serializers.CharField(source="term.label")
    events = serializers.IntegerField()
    per_thousand = serializers.FloatField(allow_null=True, help_text="Per 1,000 bed-days, in the period.")
    trend = TrendSerializer()


class PackFiguresSerializer(serializers.Serializer[Any]):
    period = PeriodSerializer()
    tracker = TrackerRowSerializer(many=True, source="tracker.rows")
    tracker_total = serializers.IntegerField(
        source="tracker.total", help_text="How many `tracker` would hold if it had no limit."
    )
    backlog = serializers.IntegerField(source="backlog.count", help_text="The events that are open today.")
    open_reviews = serializers.IntegerField(source="open_review_count")
    duties = PackDutySerializer(many=True)
    rates = PackRateSerializer(many=True)
    trend = TrendSerializer()
    serious_trend = TrendSerializer()
    closing = TrendSerializer()
    breakdown = BreakdownSerializer()
    sentence = serializers.CharField(source="happened.selection.sentence")
    serious_count = serializers.IntegerField(
        source="harmful.count", help_text="The serious events that arose in our care in the period."
    )
    serious_from_outside = serializers.IntegerField(
        source="harmful_from_outside.count", help_text="Those that arose in another organisation."
    )
    serious_summaries = SeriousSummarySerializer(many=True, source="serious")
    serious_sentence = serializers.CharField(source="for_the_board.selection.sentence")
    serious_total = serializers.IntegerField(
        source="for_the_board.count", help_text="How many `serious` would hold if it had no limit."
    )


class BoardPackSerializer(PackFiguresSerializer):
    serious = EventSerializer(many=True, source="serious_events")
    clusters = ClusterSerializer(many=True)
    overdue = BriefedActionSerializer(many=True, source="actions.overdue")
    overdue_checks = BriefedActionSerializer(many=True, source="actions.overdue_checks")
    recorded_late = BriefedActionSerializer(many=True, source="actions.recorded_late")
    fixes = FixSerializer(many=True, source="actions.fixes")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        instance.actions.fetch_details()
        return super().to_representation(instance)


class UnitNoticeboard(views.APIView):
    @extend_schema(responses=NoticeboardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        unit = get_object_or_404(Unit, pk=pk)
        return Response(NoticeboardSerializer(noticeboard(unit)).data)


class UnitHuddle(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=HuddleSerializer)
    def get(self, request: Request, pk: int) -> Response:
        user = signed_in(request)
        unit = get_object_or_404(units_in_scope(user), pk=pk)
        return Response(HuddleSerializer(huddle(user, unit), context={"request": request}).data)


class Board(views.APIView):
    permission_classes = needs(Permission.READ_BOARD_PACK)

    @extend_schema(parameters=[PackQuerySerializer], responses=BoardPackSerializer)
    def get(self, request: Request) -> Response:
        """An executive is given the figures alone, without the lists from `serious` on."""
        reader = reader_of_the_pack(signed_in(request))
        chosen = valid_choice(reader, request)
        pack = board_pack(reader, chosen.period(), chosen.place())
        serializer = PackFiguresSerializer if reader.is_only_counting else BoardPackSerializer
        return Response(serializer(pack, context={"request": request}).data)


def valid_choice(reader: User, request: Request) -> PackForm:
    """The period and the place that the address asks for."""
    form = PackForm(reader, request.query_params)
    if not form.is_valid():
        messages_by_field = {name: list(map(str, errors)) for name, errors in form.errors.items()}
        raise serializers.ValidationError(messages_by_field)
    return form
