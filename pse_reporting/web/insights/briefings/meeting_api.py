"""The calls that prepare, freeze and read a meeting's pack."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission, require
from pse_reporting.insights.briefings.actions import discard_meeting, freeze_pack
from pse_reporting.insights.briefings.queries import (
    document_of,
    meetings_visible_to,
    new_meeting,
    require_officer_for,
)
from pse_reporting.insights.models import Meeting
from pse_reporting.limits import COMMENTARY_LENGTH, NAME_LENGTH
from pse_reporting.privacy.actions import record_decisions, save_meeting
from pse_reporting.web.insights.briefings.api import PackQuerySerializer, valid_choice
from pse_reporting.web.insights.trends.serializers import TrendSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class PackCellSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    note = serializers.CharField()


class PackEntrySerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    summary = serializers.CharField()
    harm = serializers.CharField()
    details = serializers.CharField()
    cells = PackCellSerializer(many=True)


class PackTableSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    note = serializers.CharField()
    columns = serializers.ListField(child=serializers.CharField())
    entries = PackEntrySerializer(many=True)


class PackFigureSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="label")
    value = serializers.CharField()
    note = serializers.CharField()


class PackChartSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    note = serializers.CharField()
    trend = TrendSerializer()


class PackDocumentSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    facts = serializers.ListField(child=serializers.CharField())
    tracker = PackTableSerializer()
    figures = PackFigureSerializer(many=True)
    charts = PackChartSerializer(many=True)
    tables = PackTableSerializer(many=True)


class MeetingSerializer(serializers.ModelSerializer[Meeting]):
    class Meta:
        model = Meeting
        fields = [
            "id",
            "name",
            "meets_on",
            "since",
            "until",
            "commentary",
            "decisions",
            "frozen_at",
            "version",
        ]


class MeetingWithPackSerializer(serializers.Serializer[Any]):
    meeting = MeetingSerializer()
    pack = PackDocumentSerializer()


class MeetingVersionSerializer(serializers.Serializer[None]):
    version = serializers.IntegerField(default=None, allow_null=True)


class _CheckedWordsSerializer(MeetingVersionSerializer):
    approved = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="The flagged words that identify no one."
    )


class MeetingWordsSerializer(_CheckedWordsSerializer):
    name = serializers.CharField(max_length=NAME_LENGTH)
    meets_on = serializers.DateField()
    commentary = serializers.CharField(max_length=COMMENTARY_LENGTH, allow_blank=True, default="")


class MeetingDecisionsSerializer(_CheckedWordsSerializer):
    decisions = serializers.CharField(max_length=COMMENTARY_LENGTH)


class MeetingViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Meeting]):
    queryset = Meeting.objects.none()
    serializer_class = MeetingSerializer
    permission_classes = needs(Permission.READ_BOARD_PACK)

    def get_queryset(self) -> QuerySet[Meeting]:
        return meetings_visible_to(signed_in(self.request))

    @extend_schema(responses=MeetingWithPackSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        meeting = self.get_object()
        pack = document_of(signed_in(request), meeting)
        return Response(MeetingWithPackSerializer({"meeting": meeting, "pack": pack}).data)

    @extend_schema(
        parameters=[PackQuerySerializer], request=MeetingWordsSerializer, responses={201: MeetingSerializer}
    )
    def create(self, request: Request) -> Response:
        """The address has the period and the place, as for `board-pack/`."""
        officer = signed_in(request)
        require(officer, Permission.REVIEW)
        chosen = valid_choice(officer, request)
        meeting = new_meeting(officer, chosen.period(), chosen.place())
        save_meeting(officer=officer, meeting=meeting, **valid(MeetingWordsSerializer(data=request.data)))
        return Response(MeetingSerializer(meeting).data, status.HTTP_201_CREATED)

    @extend_schema(request=MeetingWordsSerializer)
    def update(self, request: Request, pk: str) -> Response:
        meeting = self._own_meeting()
        words = valid(MeetingWordsSerializer(data=request.data))
        save_meeting(officer=signed_in(request), meeting=meeting, **words)
        return Response(MeetingSerializer(meeting).data)

    def destroy(self, request: Request, pk: str) -> Response:
        discard_meeting(officer=signed_in(request), meeting=self.get_object(), confirmed=True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=MeetingVersionSerializer)
    @action(detail=True, methods=["post"])
    def freeze(self, request: Request, pk: str) -> Response:
        meeting = self._own_meeting()
        seen = valid(MeetingVersionSerializer(data=request.data))
        freeze_pack(officer=signed_in(request), meeting=meeting, confirmed=True, **seen)
        return Response(MeetingSerializer(meeting).data)

    @extend_schema(request=MeetingDecisionsSerializer)
    @action(detail=True, methods=["put"])
    def decisions(self, request: Request, pk: str) -> Response:
        meeting = self._own_meeting()
        words = valid(MeetingDecisionsSerializer(data=request.data))
        record_decisions(officer=signed_in(request), meeting=meeting, **words)
        return Response(MeetingSerializer(meeting).data)

    def _own_meeting(self) -> Meeting:
        meeting = self.get_object()
        require_officer_for(signed_in(self.request), meeting)
        return meeting
