"""The calls that list safety alerts, and add one from a feed."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.limits import NAME_LENGTH, NAMES_AN_ALERT, TEXT_LENGTH
from pse_reporting.reviews.models import SafetyAlert, UnitRequest
from pse_reporting.reviews.safety_alerts.actions import add_alert
from pse_reporting.reviews.safety_alerts.queries import alerts_visible_to, flags_seen_by, happened_here
from pse_reporting.reviews.unit_requests.queries import answers_to
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class SafetyAlertSerializer(serializers.ModelSerializer[SafetyAlert]):
    names = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = SafetyAlert
        fields = ["id", "title", "issuer", "reference", "text", "hazard", "names", "added_on", "closed_on"]


class UnitRequestSerializer(serializers.ModelSerializer[UnitRequest]):
    class Meta:
        model = UnitRequest
        fields = ["unit", "sent_on", "due_on", "answer", "note", "answered_on"]


class SafetyAlertInFullSerializer(SafetyAlertSerializer):
    closest_events = serializers.SerializerMethodField(help_text="The ids of the closest that you may see.")
    flagged_events = serializers.SerializerMethodField(help_text="The ids of those reported since.")
    answers = serializers.SerializerMethodField()

    class Meta(SafetyAlertSerializer.Meta):
        fields = [*SafetyAlertSerializer.Meta.fields, "closest_events", "flagged_events", "answers"]

    def get_closest_events(self, alert: SafetyAlert) -> list[int]:
        return [case.event.pk for case in happened_here(self.context["request"].user, alert).closest]

    def get_flagged_events(self, alert: SafetyAlert) -> list[int]:
        flags = flags_seen_by(self.context["request"].user).filter(safety_alert=alert, is_dismissed=False)
        return list(flags.order_by("event").values_list("event", flat=True))

    @extend_schema_field(UnitRequestSerializer(many=True))
    def get_answers(self, alert: SafetyAlert) -> Any:
        return UnitRequestSerializer(answers_to(self.context["request"].user, alert).requests, many=True).data


class NewSafetyAlertSerializer(serializers.Serializer[None]):
    text = serializers.CharField(max_length=TEXT_LENGTH)
    title = serializers.CharField(max_length=NAME_LENGTH, default="", allow_blank=True)
    issuer = serializers.CharField(max_length=NAME_LENGTH, default="", allow_blank=True)
    reference = serializers.CharField(max_length=NAME_LENGTH, default="", allow_blank=True)
    names = serializers.ListField(child=serializers.CharField(), max_length=NAMES_AN_ALERT, default=list)


class SafetyAlertViewSet(viewsets.ReadOnlyModelViewSet[SafetyAlert]):
    queryset = SafetyAlert.objects.none()

    def get_permissions(self) -> list[Any]:
        permission = Permission.READ_EVENTS if self.request.method in SAFE_METHODS else Permission.REVIEW
        return [permission_class() for permission_class in needs(permission)]

    def get_serializer_class(self) -> type[SafetyAlertSerializer]:
        return SafetyAlertSerializer if self.action == "list" else SafetyAlertInFullSerializer

    def get_queryset(self) -> QuerySet[SafetyAlert]:
        return alerts_visible_to(signed_in(self.request))

    @extend_schema(request=NewSafetyAlertSerializer, responses={201: SafetyAlertSerializer})
    def create(self, request: Request) -> Response:
        """One with the text or the reference of an earlier alert is refused, so a feed can be sent again."""
        alert = SafetyAlert(**valid(NewSafetyAlertSerializer(data=request.data)))
        add_alert(officer=signed_in(request), alert=alert, confirmed=False)
        return Response(SafetyAlertSerializer(alert).data, 201)
