"""The calls that read and change the harm levels and the risk matrix."""

from contextlib import suppress
from typing import Any

from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pse_reporting.accounts.queries import Permission, require
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import Harm
from pse_reporting.events.scales.actions import save_harm_levels, save_risk_matrix
from pse_reporting.events.scales.queries import (
    DEFINITION_LENGTH,
    LEVEL_NAME_LENGTH,
    STANDARD_SCALES,
    HarmLevel,
    Risk,
    Step,
    stored_scales,
    using,
)
from pse_reporting.web.shared.api_access import signed_in, valid


class HarmLevelSerializer(serializers.Serializer[Any]):
    grade = serializers.ChoiceField(Harm.choices)
    name = serializers.CharField(max_length=LEVEL_NAME_LENGTH)
    definition = serializers.CharField(max_length=DEFINITION_LENGTH, allow_blank=True, default="")


class HarmLevelsSerializer(serializers.Serializer[Any]):
    levels = HarmLevelSerializer(many=True, help_text="Each of the six grades, once.")


class RiskStepSerializer(serializers.Serializer[Any]):
    grade = serializers.CharField(help_text="The value that an event stores.")
    name = serializers.CharField(max_length=LEVEL_NAME_LENGTH)
    offered = serializers.BooleanField(help_text="Whether the pages offer it. The API always takes it.")


class RiskMatrixSerializer(serializers.Serializer[Any]):
    severities = RiskStepSerializer(many=True, help_text="Each of the five, once.")
    likelihoods = RiskStepSerializer(many=True, help_text="Each of the five, once.")
    risks = serializers.DictField(
        child=serializers.DictField(child=serializers.ChoiceField(Risk.choices)),
        help_text="By the grade of the likelihood, and then by that of the severity.",
    )


class HarmLevels(APIView):
    @extend_schema(responses=HarmLevelsSerializer)
    def get(self, request: Request) -> Response:
        return Response(HarmLevelsSerializer({"levels": stored_scales().harm.values()}).data)

    @extend_schema(request=HarmLevelsSerializer, responses=HarmLevelsSerializer)
    def put(self, request: Request) -> Response:
        user = signed_in(request)
        require(user, Permission.ADMINISTER)
        sent = valid(HarmLevelsSerializer(data=request.data))
        with suppress(NothingChangedError):
            save_harm_levels(administrator=user, levels=[HarmLevel(**level) for level in sent["levels"]])
        return self.get(request)


class Matrix(APIView):
    @extend_schema(responses=RiskMatrixSerializer)
    def get(self, request: Request) -> Response:
        return Response(RiskMatrixSerializer(stored_scales().matrix.as_stored()).data)

    @extend_schema(request=RiskMatrixSerializer, responses=RiskMatrixSerializer)
    def put(self, request: Request) -> Response:
        user = signed_in(request)
        require(user, Permission.ADMINISTER)
        sent = valid(RiskMatrixSerializer(data=request.data))
        with suppress(NothingChangedError):
            save_risk_matrix(
                administrator=user,
                severities=[Step(**step) for step in sent["severities"]],
                likelihoods=[Step(**step) for step in sent["likelihoods"]],
                risks=sent["risks"],
                confirmed=True,
            )
        return self.get(request)


class StandardSchema(SpectacularAPIView):
    """The OpenAPI schema, which is the same in every installation."""

    def dispatch(self, *args: Any, **kwargs: Any) -> Any:
        with using(STANDARD_SCALES):
            return super().dispatch(*args, **kwargs)
