"""Corrective actions, and whether each fix held."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.corrective_actions.actions import update_action
from pse_reporting.reviews.corrective_actions.queries import (
    OWNERS_FIELDS,
    PLAN_FIELDS,
    actions_visible_to,
    is_reviewer_of,
    outcome_of,
    require_reviewer_of,
)
from pse_reporting.reviews.models import Action
from pse_reporting.web.events.serializers import HappeningSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.history import history_of


class ActionSerializer(serializers.ModelSerializer[Action]):
    owner = serializers.SlugRelatedField("username", queryset=User.objects.filter(is_active=True))
    news = serializers.CharField(write_only=True, required=False, help_text="Sent to the reporters.")

    class Meta:
        model = Action
        read_only_fields = ["review", "decided_on", "checked_on"]
        fields = [
            "id",
            *PLAN_FIELDS,
            *OWNERS_FIELDS,
            "dropped",
            "check_result",
            "news",
            "version",
            *read_only_fields,
        ]

    def to_representation(self, instance: Action) -> dict[str, Any]:
        shown = super().to_representation(instance)
        request = self.context.get("request")
        if request and not is_reviewer_of(request.user, instance):
            del shown["check_result"]
        return shown


class PlanSerializer(ActionSerializer):
    class Meta:
        model = Action
        fields = PLAN_FIELDS


class BarSerializer(serializers.Serializer[None]):
    first = serializers.DateField()
    last = serializers.DateField()
    role = serializers.CharField()
    events = serializers.IntegerField(source="counts.events")
    other_reports = serializers.IntegerField(source="counts.others")


class OutcomeSerializer(serializers.Serializer[Any]):
    verdict = serializers.CharField(source="effect.verdict")
    ratio = serializers.FloatField(source="effect.ratio", allow_null=True)
    low = serializers.FloatField(source="effect.low", allow_null=True)
    high = serializers.FloatField(source="effect.high", allow_null=True)
    smallest_drop = serializers.FloatField(source="effect.smallest_drop", allow_null=True)
    bars = BarSerializer(many=True)


class ActionViewSet(viewsets.ReadOnlyModelViewSet[Action]):
    queryset = Action.objects.none()
    serializer_class = ActionSerializer
    permission_classes = needs(Permission.SIGNED_IN)

    def get_queryset(self) -> QuerySet[Action]:
        return (
            actions_visible_to(signed_in(self.request))
            .select_related("owner")
            .prefetch_related("terms", "units")
        )

    def partial_update(self, request: Request, pk: str) -> Response:
        corrective_action = self.get_object()
        changes = valid(ActionSerializer(data=request.data, partial=True))
        version = changes.pop("version", None)
        news = changes.pop("news", "")
        update_action(
            user=signed_in(request), action=corrective_action, changes=changes, version=version, news=news
        )
        return Response(self.get_serializer(corrective_action).data)

    @extend_schema(responses={200: OutcomeSerializer, 204: None})
    @action(detail=True)
    def effect(self, request: Request, pk: str) -> Response:
        """Nothing until the action is done and says which events it should prevent."""
        outcome = outcome_of(self._reviewed(), signed_in(request))
        return Response(OutcomeSerializer(outcome).data) if outcome else Response(status=204)

    @extend_schema(responses=HappeningSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def history(self, request: Request, pk: str) -> Response:
        return Response(HappeningSerializer(history_of(self._reviewed()), many=True).data)

    def _reviewed(self) -> Action:
        corrective_action: Action = self.get_object()
        require_reviewer_of(signed_in(self.request), corrective_action)
        return corrective_action
