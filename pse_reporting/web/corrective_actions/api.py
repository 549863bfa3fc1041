"""Corrective actions, and whether each fix held."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.models import Unit, User
from pse_reporting.accounts.queries import Permission, require
from pse_reporting.reviews.corrective_actions.actions import (
    accept_action,
    plan_action,
    send_action_back,
    update_action,
)
from pse_reporting.reviews.corrective_actions.queries import (
    OWNERS_FIELDS,
    PLAN_FIELDS,
    STANDINGS,
    ActionFilter,
    actions_visible_to,
    outcome_of,
    require_reviewer_of,
    reviewed_actions,
)
from pse_reporting.reviews.files.actions import attach_evidence
from pse_reporting.reviews.models import Action
from pse_reporting.web.events.serializers import HappeningSerializer
from pse_reporting.web.report.serializers import UploadSerializer
from pse_reporting.web.reviews.files import FileSerializer
from pse_reporting.web.reviews.serializer_fields import VisibleEvents
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.history import history_of


class ActionSerializer(serializers.ModelSerializer[Action]):
    owner = serializers.SlugRelatedField("username", queryset=User.objects.filter(is_active=True))
    news = serializers.CharField(write_only=True, required=False, help_text="Sent to the reporters.")
    done_on = serializers.DateField(
        source="said_done_on",
        required=False,
        allow_null=True,
        help_text="The day that it is said to have been done. `state` says whether that was accepted.",
    )
    state = serializers.ChoiceField(Action.State.choices, read_only=True)
    recorded_by = serializers.CharField(source="recorded_by.username", read_only=True, allow_null=True)
    accepted_by = serializers.CharField(source="accepted_by.username", read_only=True, allow_null=True)
    days_recorded_late = serializers.IntegerField(read_only=True)

    class Meta:
        model = Action
        read_only_fields = [
            "review",
            "event",
            "decided_on",
            "recorded_on",
            "accepted_on",
            "sent_back_because",
            "checked_on",
        ]
        fields = [
            "id",
            *PLAN_FIELDS,
            *OWNERS_FIELDS,
            "state",
            "recorded_by",
            "accepted_by",
            "days_recorded_late",
            "dropped",
            "check_result",
            "news",
            "version",
            *read_only_fields,
        ]

    def to_representation(self, instance: Action) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if "request" in self.context and instance.pk not in self._reviewed_ids:
            del shown["check_result"]
        return shown

    @cached_property
    def _reviewed_ids(self) -> set[int]:
        """One serializer shows all the actions of a list, so this is asked once for them all."""
        reviewed = reviewed_actions(self.context["request"].user)
        return set(reviewed.values_list("pk", flat=True))


class PlanSerializer(ActionSerializer):
    class Meta:
        model = Action
        fields = PLAN_FIELDS


class PlanWithoutReviewSerializer(ActionSerializer):
    event = VisibleEvents(
        pk_field=serializers.IntegerField(), required=False, help_text="Without one, it stands alone."
    )

    class Meta:
        model = Action
        fields = [*PLAN_FIELDS, "event"]


class ActionFilterSerializer(serializers.Serializer[None]):
    state = serializers.ChoiceField(STANDINGS, required=False)
    words = serializers.CharField(required=False)
    owner = serializers.SlugRelatedField("username", queryset=User.objects.all(), required=False)
    unit = serializers.PrimaryKeyRelatedField(
        queryset=Unit.objects.all(), pk_field=serializers.IntegerField(), required=False
    )
    strength = serializers.ChoiceField(Action.Strength.choices, required=False)
    due_from = serializers.DateField(required=False)
    due_to = serializers.DateField(required=False)


class AcceptActionSerializer(serializers.Serializer[None]):
    version = serializers.IntegerField(default=None)


class SendBackSerializer(AcceptActionSerializer):
    reason = serializers.CharField(help_text="Its owner reads it.")


def plan_from(user: User, fields: dict[str, Any]) -> Response:
    terms = fields.pop("terms", [])
    units = fields.pop("units", [])
    corrective_action = Action(**fields)
    plan_action(user=user, action=corrective_action, terms=terms, units=units)
    return Response(ActionSerializer(corrective_action).data, 201)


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


@extend_schema_view(list=extend_schema(parameters=[ActionFilterSerializer]))
class ActionViewSet(viewsets.ReadOnlyModelViewSet[Action]):
    queryset = Action.objects.none()
    serializer_class = ActionSerializer
    permission_classes = needs(Permission.SIGNED_IN)

    def get_queryset(self) -> QuerySet[Action]:
        user = signed_in(self.request)
        actions = actions_visible_to(user).select_related("owner", "recorded_by", "accepted_by")
        actions = actions.prefetch_related("terms", "units")
        if self.action != "list":
            return actions
        chosen = valid(ActionFilterSerializer(data=self.request.query_params))
        return ActionFilter(**chosen).applied(user, actions)

    @extend_schema(request=PlanWithoutReviewSerializer, responses={201: ActionSerializer})
    def create(self, request: Request) -> Response:
        user = signed_in(request)
        require(user, Permission.READ_EVENTS)
        return plan_from(
            user, valid(PlanWithoutReviewSerializer(data=request.data, context={"request": request}))
        )

    def partial_update(self, request: Request, pk: str) -> Response:
        corrective_action = self.get_object()
        changes = valid(ActionSerializer(data=request.data, partial=True))
        version = changes.pop("version", None)
        news = changes.pop("news", "")
        if "said_done_on" in changes:
            changes["done_on"] = changes.pop("said_done_on")
        update_action(
            user=signed_in(request), action=corrective_action, changes=changes, version=version, news=news
        )
        return Response(self.get_serializer(corrective_action).data)

    @extend_schema(request=AcceptActionSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        """For its review's lead or a safety officer, and never for its owner."""
        corrective_action = self._reviewed()
        sent = valid(AcceptActionSerializer(data=request.data))
        accept_action(user=signed_in(request), action=corrective_action, confirmed=True, **sent)
        return self.retrieve(request)

    @extend_schema(request=SendBackSerializer)
    @action(detail=True, methods=["post"], url_path="send-back")
    def send_back(self, request: Request, pk: str) -> Response:
        corrective_action = self._reviewed()
        sent = valid(SendBackSerializer(data=request.data))
        send_action_back(user=signed_in(request), action=corrective_action, **sent)
        return self.retrieve(request)

    @extend_schema(methods=["POST"], request=UploadSerializer)
    @extend_schema(responses=FileSerializer(many=True))
    @action(detail=True, methods=["get", "post"], parser_classes=[MultiPartParser], pagination_class=None)
    def files(self, request: Request, pk: str) -> Response:
        """Its attached evidence."""
        corrective_action = self.get_object()
        if request.method == "POST":
            upload = valid(UploadSerializer(data=request.data))["file"]
            attach_evidence(user=signed_in(request), action=corrective_action, upload=upload)
        return Response(FileSerializer(corrective_action.files.defer("data"), many=True).data)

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
