"""The calls that read and record the stages of candour, write its letter and edit the template."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.duties.actions import record_stage, save_letter, save_policy
from pse_reporting.reviews.duties.queries import letter_for, owed_stages, stages_of, stages_visible_to
from pse_reporting.reviews.models import CandourPolicy, CandourStage
from pse_reporting.web.candour.views import letter_stage
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.opened_events import event_or_404


class CandourStageSerializer(serializers.ModelSerializer[CandourStage]):
    stage = serializers.ChoiceField(CandourStage.Kind.choices, source="kind")
    recorded_by = serializers.CharField(source="recorded_by.name", allow_null=True)

    class Meta:
        model = CandourStage
        fields = [
            "id",
            "event",
            "person",
            "patient_number",
            "stage",
            "due_on",
            "outcome",
            "done_on",
            "by_whom",
            "to_whom",
            "note",
            "recorded_by",
            "recorded_on",
            "version",
        ]


class CandourRecordSerializer(serializers.Serializer[None]):
    outcome = serializers.ChoiceField(
        CandourStage.Outcome.choices,
        allow_blank=True,
        help_text="Blank leaves it owed, or makes it owed again.",
    )
    done_on = serializers.DateField(default=None, allow_null=True)
    by_whom = serializers.CharField(default="", allow_blank=True)
    to_whom = serializers.CharField(default="", allow_blank=True)
    note = serializers.CharField(default="", allow_blank=True, help_text="It is added to any earlier note.")
    also_later_stages = serializers.BooleanField(default=False)
    version = serializers.IntegerField(required=False)


class CandourLetterSerializer(serializers.Serializer[Any]):
    letter = serializers.CharField()
    version = serializers.IntegerField(required=False)


class CandourPolicySerializer(serializers.ModelSerializer[CandourPolicy]):
    class Meta:
        model = CandourPolicy
        fields = ["letter_days", "findings_days", "letter"]


class OwedCandourViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[CandourStage]):
    """The stages of candour that are still owed, on closed events too."""

    queryset = CandourStage.objects.none()
    serializer_class = CandourStageSerializer
    permission_classes = needs(Permission.READ_EVENTS)

    def get_queryset(self) -> QuerySet[CandourStage]:
        return owed_stages(signed_in(self.request)).select_related("recorded_by").order_by("due_on", "pk")


class EventCandour(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=CandourStageSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        event = event_or_404(signed_in(request), pk)
        return Response(CandourStageSerializer(stages_of(event), many=True).data)


class Stage(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(request=CandourRecordSerializer, responses=CandourStageSerializer)
    def post(self, request: Request, pk: int, stage_pk: int) -> Response:
        user = signed_in(request)
        stage = get_object_or_404(stages_visible_to(user), event=pk, pk=stage_pk)
        record_stage(user=user, stage=stage, **valid(CandourRecordSerializer(data=request.data)))
        return Response(CandourStageSerializer(stage).data)


class Letter(views.APIView):
    """Until one is saved, the letter is the template, filled in."""

    permission_classes = needs(Permission.REVIEW)

    @extend_schema(responses=CandourLetterSerializer)
    def get(self, request: Request, pk: int, stage_pk: int) -> Response:
        officer = signed_in(request)
        stage = letter_stage(officer, pk, stage_pk)
        return Response({"letter": letter_for(officer, stage), "version": stage.version})

    @extend_schema(request=CandourLetterSerializer, responses=CandourLetterSerializer)
    def put(self, request: Request, pk: int, stage_pk: int) -> Response:
        officer = signed_in(request)
        stage = letter_stage(officer, pk, stage_pk)
        save_letter(officer=officer, stage=stage, **valid(CandourLetterSerializer(data=request.data)))
        return self.get(request, pk, stage_pk)


class Policy(views.APIView):
    permission_classes = needs(Permission.ADMINISTER)

    @extend_schema(responses=CandourPolicySerializer)
    def get(self, request: Request) -> Response:
        return Response(CandourPolicySerializer(CandourPolicy.current()).data)

    @extend_schema(request=CandourPolicySerializer, responses=CandourPolicySerializer)
    def patch(self, request: Request) -> Response:
        policy = CandourPolicy.current()
        for name, value in valid(CandourPolicySerializer(data=request.data, partial=True)).items():
            setattr(policy, name, value)
        save_policy(administrator=signed_in(request), policy=policy)
        return self.get(request)
