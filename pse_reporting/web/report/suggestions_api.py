"""Suggested terms for a text or for an event, in the API."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.actions import spend_hint
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import overseen_by, scope_of
from pse_reporting.limits import TERMS_AN_EVENT, TEXT_LENGTH
from pse_reporting.matching.text.queries import offers_for, suggest_to
from pse_reporting.remembering import remembering
from pse_reporting.web.shared.api_access import needs, valid
from pse_reporting.web.shared.requests import address_of
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer


class TextSerializer(serializers.Serializer[None]):
    narrative = serializers.CharField(max_length=TEXT_LENGTH, allow_blank=True)
    top = serializers.IntegerField(
        min_value=1, max_value=TERMS_AN_EVENT, default=3, help_text="For each axis."
    )


class OfferSerializer(serializers.Serializer[object]):
    term = TermSummarySerializer()
    confidence = serializers.FloatField()
    words = serializers.ListField(child=serializers.CharField())


class SuggestionsForText(views.APIView):
    permission_classes = [AllowAny]
    only_reads = True

    @extend_schema(request=TextSerializer, responses=OfferSerializer(many=True))
    @remembering()
    def post(self, request: Request) -> Response:
        """Nothing is stored."""
        sent = valid(TextSerializer(data=request.data))
        spend_hint(address_of(request), sent["narrative"])
        offers = suggest_to(scope_of(request.user), sent["narrative"], top=sent["top"])
        return Response(OfferSerializer(offers, many=True).data)


class SuggestionsForEvent(views.APIView):
    permission_classes = needs(Permission.REVIEW)

    @extend_schema(responses=OfferSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """For the event's untagged axes."""
        event = get_object_or_404(overseen_by(request.user), pk=pk)
        return Response(OfferSerializer(offers_for(event), many=True).data)
