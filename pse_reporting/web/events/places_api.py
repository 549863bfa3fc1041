"""The calls that say where an event arose, and that keep its typed references."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import CrossReference, Event
from pse_reporting.events.places.queries import cross_references_of
from pse_reporting.reviews.places.actions import change_cross_references, set_origin
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.opened_events import event_or_404


class OriginSerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ["arose_on", "arose_outside", "organisation", "version"]


class CrossReferenceSerializer(serializers.ModelSerializer[CrossReference]):
    class Meta:
        model = CrossReference
        fields = ["id", "type", "reference"]


class EventOrigin(APIView):
    permission_classes = needs(Permission.REVIEW)

    @extend_schema(request=OriginSerializer, responses=OriginSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Give `arose_on`, or `arose_outside` and `organisation`. With none it arose where it was found."""
        event = event_or_404(request.user, pk)
        sent = valid(OriginSerializer(data=request.data))
        set_origin(officer=signed_in(request), event=event, confirmed=True, **sent)
        return Response(OriginSerializer(event).data)


class CrossReferences(APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=CrossReferenceSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """With those of the reports that are linked to it."""
        references: Any = cross_references_of(event_or_404(request.user, pk))
        return Response(CrossReferenceSerializer(references, many=True).data)

    @extend_schema(request=CrossReferenceSerializer, responses=CrossReferenceSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        event = event_or_404(request.user, pk)
        sent = valid(CrossReferenceSerializer(data=request.data))
        change_cross_references(user=signed_in(request), event=event, add=[CrossReference(**sent)])
        return self.get(request, pk)


class OneCrossReference(APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses={status.HTTP_204_NO_CONTENT: None})
    def delete(self, request: Request, pk: int, reference_id: int) -> Response:
        event = event_or_404(request.user, pk)
        reference = get_object_or_404(cross_references_of(event), pk=reference_id)
        change_cross_references(user=signed_in(request), event=event, remove=[reference])
        return Response(status=status.HTTP_204_NO_CONTENT)
