"""The call that lists the steps proposed for a review's timeline, and accepts or drops them."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.limits import LARGEST_ID, TEXT_LENGTH
from pse_reporting.reviews.investigations.actions import accept_steps, drop_steps, paste_note
from pse_reporting.reviews.investigations.queries import proposed_steps_of, reviews_visible_to
from pse_reporting.reviews.models import DraftStep
from pse_reporting.web.shared.api_access import needs, signed_in, valid

_MOST_STEPS = 5_000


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


def _step_ids() -> serializers.ListField:
    step_id = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    return serializers.ListField(child=step_id, default=list, max_length=_MOST_STEPS)


class SettlingSerializer(serializers.Serializer[None]):
    accept = _step_ids()
    drop = _step_ids()
    paste = serializers.CharField(
        max_length=TEXT_LENGTH, default="", help_text="A note for the worker to read."
    )


class ProposedSteps(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=DraftStepSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        review = get_object_or_404(reviews_visible_to(request.user), pk=pk)
        steps = proposed_steps_of(review).select_related("account")
        return Response(DraftStepSerializer(steps, many=True).data)

    @extend_schema(request=SettlingSerializer, responses=DraftStepSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        review = get_object_or_404(reviews_visible_to(request.user), pk=pk)
        user = signed_in(request)
        sent = valid(SettlingSerializer(data=request.data))
        if sent["paste"]:
            paste_note(user=user, review=review, text=sent["paste"])
        accept_steps(user=user, review=review, ids=sent["accept"])
        drop_steps(user=user, review=review, ids=sent["drop"])
        return self.get(request, pk)
