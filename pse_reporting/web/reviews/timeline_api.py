"""What is read from narratives: mentions and draft steps."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.limits import TEXT_LENGTH
from pse_reporting.reviews.investigations.actions import paste_note, settle_steps
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import DraftStep
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class DraftStepSerializer(serializers.ModelSerializer[DraftStep]):
    kind = serializers.CharField()
    event = serializers.IntegerField(source="account.event_id", allow_null=True)

    class Meta:
        model = DraftStep
        fields = [
            "id",
            "event",
            "start",
            "words",
            "text",
            "kind",
            "assertion",
            "relation",
            "about",
            "day",
            "clock",
        ]


class SettlingSerializer(serializers.Serializer[None]):
    accept = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), default=list, max_length=5_000
    )
    drop = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), default=list, max_length=5_000
    )
    paste = serializers.CharField(
        max_length=TEXT_LENGTH, default="", help_text="A note for the worker to read."
    )


class Draft(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=DraftStepSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        steps = DraftStep.objects.filter(
            account__review=get_object_or_404(reviews_visible_to(request.user), pk=pk)
        )
        return Response(DraftStepSerializer(steps.select_related("account"), many=True).data)

    @extend_schema(request=SettlingSerializer, responses=DraftStepSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        review, user = get_object_or_404(reviews_visible_to(request.user), pk=pk), signed_in(request)
        sent = valid(SettlingSerializer(data=request.data))
        if sent["paste"]:
            paste_note(user=user, review=review, text=sent["paste"])
        for name in ("accept", "drop"):
            settle_steps(user=user, review=review, ids=sent[name], accept=name == "accept")
        return self.get(request, pk)
