"""The drugs, devices and conditions of an event."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from narrative.entities import EntityKind
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.models import Mention
from pse_reporting.matching.text.actions import add_mention, judge_mention
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class MentionSerializer(serializers.ModelSerializer[Mention]):
    kind = serializers.CharField()

    class Meta:
        model = Mention
        fields = ["kind", "name", "words", "assertion", "verdict"]


class CorrectionSerializer(serializers.Serializer[None]):
    words = serializers.CharField(
        max_length=NAME_LENGTH, help_text="A mention's name, or new words of the report."
    )
    entity = serializers.ChoiceField(
        [kind.value for kind in EntityKind], required=False, help_text="For new words."
    )
    verdict = serializers.BooleanField(default=True, allow_null=True)


class Mentions(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=MentionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        event = get_object_or_404(visible_to(request.user), pk=pk)
        return Response(MentionSerializer(event.mentions.all(), many=True).data)

    @extend_schema(request=CorrectionSerializer, responses=MentionSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        event = get_object_or_404(visible_to(request.user), pk=pk)
        officer = signed_in(request)
        sent = valid(CorrectionSerializer(data=request.data))
        if "entity" in sent:
            add_mention(officer=officer, event=event, words=sent["words"], kind=sent["entity"])
        else:
            mention = get_object_or_404(event.mentions, name=sent["words"])
            judge_mention(officer=officer, mention=mention, verdict=sent["verdict"])
        return self.get(request, pk)
