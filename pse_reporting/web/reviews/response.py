"""Choosing the response to an event, as a step on its page and through the API."""

from typing import Any

from django import forms
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import Event
from pse_reporting.reviews.investigations.actions import choose_response
from pse_reporting.reviews.investigations.queries import response_to
from pse_reporting.reviews.models import ChosenResponse
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.opened_events import event_or_404


class ChooseResponse(Step):
    title = "Choose the response"
    response = forms.ChoiceField(
        label="What will be done to learn from it?", choices=ChosenResponse.KINDS, widget=forms.RadioSelect
    )
    reason = TextField(
        label="Why?", help_text="Such as what could be learned, or the work that covers it already.", rows=3
    )

    def prepare(self) -> None:
        chosen = response_to(self.event)
        if chosen:
            self.initial = {**self.initial, "response": chosen.kind, "reason": chosen.reason}

    def do(self, chosen: dict[str, Any]) -> str:
        changed = choose_response(
            user=self.user,
            event=self.event,
            kind=chosen["response"],
            reason=chosen["reason"],
            version=chosen["version"],
        )
        if not changed:
            raise NothingChangedError
        return "The response is recorded."


class ChosenResponseSerializer(serializers.Serializer[ChosenResponse]):
    response = serializers.ChoiceField(ChosenResponse.KINDS, source="kind")
    reason = serializers.CharField()
    chosen_on = serializers.DateField(read_only=True, allow_null=True)
    version = serializers.IntegerField(write_only=True, required=False, help_text="The event's.")


class EventResponse(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses={200: ChosenResponseSerializer, 204: None})
    def get(self, request: Request, pk: int) -> Response:
        """Nothing until a response has been chosen."""
        chosen = response_to(self._event(pk))
        return Response(ChosenResponseSerializer(chosen).data) if chosen else Response(status=204)

    @extend_schema(request=ChosenResponseSerializer, responses=ChosenResponseSerializer)
    def put(self, request: Request, pk: int) -> Response:
        event = self._event(pk)
        choose_response(
            user=signed_in(request), event=event, **valid(ChosenResponseSerializer(data=request.data))
        )
        return self.get(request, pk)

    def _event(self, pk: int) -> Event:
        return event_or_404(self.request.user, pk)
