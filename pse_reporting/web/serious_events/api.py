"""The calls that read and sign the tracker of serious events, and add to its rows."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission, require
from pse_reporting.events.queries import overseen_by
from pse_reporting.limits import TEXT_LENGTH
from pse_reporting.privacy.actions import save_summary
from pse_reporting.reviews.models import RecurrenceCheck, SignedTracker
from pse_reporting.reviews.serious_events.actions import check_recurrence, sign_tracker
from pse_reporting.reviews.serious_events.queries import (
    digest_of,
    signed_rows,
    signed_trackers,
    summary_of,
    tracker,
)
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class TrackerPartSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    state = serializers.CharField()
    is_finished = serializers.BooleanField()
    is_overdue = serializers.BooleanField()


class TrackerRowSerializer(serializers.Serializer[Any]):
    """An executive is not given `event`, `day` or `unit`."""

    reference = serializers.CharField()
    event = serializers.IntegerField(source="event_id", allow_null=True)
    day = serializers.DateField(allow_null=True)
    unit = serializers.CharField()
    harm = serializers.CharField()
    summary = serializers.CharField()
    parts = TrackerPartSerializer(many=True)


class TrackerSerializer(serializers.Serializer[Any]):
    rows = TrackerRowSerializer(many=True)
    digest = serializers.CharField(help_text="Send it to `signed-trackers/` to sign these rows.")


class TrackerQuerySerializer(serializers.Serializer[None]):
    finished = serializers.BooleanField(default=False, help_text="The rows that have left the tracker.")


class SigningSerializer(serializers.Serializer[None]):
    digest = serializers.CharField()


class SignedTrackerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    signed_by = serializers.CharField(source="signed_by.name")
    signed_at = serializers.DateTimeField()


class SignedRowsSerializer(serializers.Serializer[Any]):
    tracker = SignedTrackerSerializer()
    rows = TrackerRowSerializer(many=True)


class BoardSummarySerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    version = serializers.IntegerField(required=False)
    approved = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        write_only=True,
        help_text="The flagged words that identify no one.",
    )


class RecurrenceCheckSerializer(serializers.Serializer[Any]):
    has_recurred = serializers.BooleanField()
    checked_on = serializers.DateField(read_only=True)
    note = serializers.CharField(required=False, allow_blank=True, write_only=True, max_length=TEXT_LENGTH)


class Tracker(views.APIView):
    permission_classes = needs(Permission.READ_BOARD_PACK)

    @extend_schema(parameters=[TrackerQuerySerializer], responses=TrackerSerializer)
    def get(self, request: Request) -> Response:
        rows = tracker(signed_in(request), **valid(TrackerQuerySerializer(data=request.query_params)))
        return Response(TrackerSerializer({"rows": rows, "digest": digest_of(rows)}).data)


class SignedTrackerViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[SignedTracker]):
    queryset = SignedTracker.objects.none()
    serializer_class = SignedTrackerSerializer
    permission_classes = needs(Permission.READ_BOARD_PACK)

    def get_queryset(self) -> QuerySet[SignedTracker]:
        return signed_trackers(signed_in(self.request))

    @extend_schema(responses=SignedRowsSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self._with_rows(self.get_object()))

    @extend_schema(request=SigningSerializer, responses={201: SignedRowsSerializer})
    def create(self, request: Request) -> Response:
        officer = signed_in(request)
        require(officer, Permission.REVIEW)
        signed = sign_tracker(officer=officer, confirmed=True, **valid(SigningSerializer(data=request.data)))
        return Response(self._with_rows(signed), status.HTTP_201_CREATED)

    def _with_rows(self, signed: SignedTracker) -> dict[str, Any]:
        rows = signed_rows(signed_in(self.request), signed)
        return SignedRowsSerializer({"tracker": signed, "rows": rows}).data


class Summary(views.APIView):
    permission_classes = needs(Permission.REVIEW)

    @extend_schema(responses=BoardSummarySerializer)
    def get(self, request: Request, pk: int) -> Response:
        event = get_object_or_404(overseen_by(signed_in(request)), pk=pk)
        return Response(BoardSummarySerializer(summary_of(event)).data)

    @extend_schema(request=BoardSummarySerializer, responses=BoardSummarySerializer)
    def put(self, request: Request, pk: int) -> Response:
        officer = signed_in(request)
        event = get_object_or_404(overseen_by(officer), pk=pk)
        summary = save_summary(
            officer=officer, event=event, **valid(BoardSummarySerializer(data=request.data))
        )
        return Response(BoardSummarySerializer(summary).data)


class Recurrence(views.APIView):
    permission_classes = needs(Permission.REVIEW)

    @extend_schema(request=RecurrenceCheckSerializer, responses=RecurrenceCheckSerializer)
    def post(self, request: Request, pk: int) -> Response:
        officer = signed_in(request)
        event = get_object_or_404(overseen_by(officer), pk=pk)
        finding = valid(RecurrenceCheckSerializer(data=request.data))
        check_recurrence(officer=officer, event=event, confirmed=True, **finding)
        return Response(RecurrenceCheckSerializer(RecurrenceCheck.objects.get(event=event)).data)
