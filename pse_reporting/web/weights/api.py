"""The calls for the per-axis weights, and for an officer's controls."""

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.matching.feedback.actions import (
    freeze_weights,
    reset_weights,
    resume_learning,
    roll_back_weights,
)
from pse_reporting.matching.feedback.queries import current_weights, shares, weighted_axes, weights_history
from pse_reporting.matching.models import WeightSet
from pse_reporting.web.shared.api_access import needs, signed_in


class WeightSetSerializer(serializers.ModelSerializer[WeightSet]):
    shares = serializers.SerializerMethodField()

    class Meta:
        model = WeightSet
        fields = [
            "id",
            "day",
            "cause",
            "shares",
            "frozen",
            "votes",
            "voters",
            "held_out_learned",
            "held_out_equal",
        ]

    def get_shares(self, weight_set: WeightSet) -> dict[str, float]:
        return shares(weight_set, weighted_axes())


class WeightViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[WeightSet]):
    """The list is the weights' history, newest first."""

    queryset = weights_history()
    serializer_class = WeightSetSerializer
    permission_classes = needs(Permission.REVIEW)

    @action(detail=False)
    def current(self, request: Request) -> Response:
        return Response(WeightSetSerializer(current_weights()).data)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def freeze(self, request: Request) -> Response:
        freeze_weights(officer=signed_in(request))
        return self.current(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def resume(self, request: Request) -> Response:
        resume_learning(officer=signed_in(request))
        return self.current(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def reset(self, request: Request) -> Response:
        reset_weights(officer=signed_in(request))
        return self.current(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="roll-back")
    def roll_back(self, request: Request, pk: str) -> Response:
        roll_back_weights(officer=signed_in(request), to=self.get_object())
        return self.current(request)
