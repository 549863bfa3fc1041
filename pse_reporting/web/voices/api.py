"""The calls for reports from patients and families, and for good care."""

from typing import Any
from uuid import uuid4

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, views, viewsets
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.actions import spend_filing
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import file_public_report
from pse_reporting.events.models import COUNTED_KINDS, Contact, Report, Thanks
from pse_reporting.events.queries import answers_owed, contacts_known_to
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.voices.actions import (
    count_as_an_event,
    pass_on_thanks,
    pass_to_the_ward,
    record_answer,
)
from pse_reporting.web.receipt.serializers import ReceiptSerializer, receipt_response
from pse_reporting.web.report.serializers import check_key_is_random
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.opened_events import event_or_404
from pse_reporting.web.shared.requests import address_of, user_of

_TOLD_FIELDS = ["narrative", "told_by", "unit", "occurred_on"]


class PublicFilingSerializer(serializers.ModelSerializer[Report]):
    way = serializers.ChoiceField(Contact.Way.choices, required=False, help_text="How to answer them.")
    details = serializers.CharField(
        required=False, help_text="Their phone number, email address or postal address."
    )
    name = serializers.CharField(max_length=NAME_LENGTH, required=False, help_text="Whom to answer.")
    key = serializers.UUIDField(
        default=uuid4,
        validators=[check_key_is_random],
        help_text="A random UUID. Sending the same again files nothing new.",
    )

    class Meta:
        model = Report
        fields = [*_TOLD_FIELDS, "way", "details", "name", "key"]


class ContactSerializer(serializers.ModelSerializer[Contact]):
    event = serializers.IntegerField(source="report.event_id")
    asked_on = serializers.DateField(source="report.filed_on")

    class Meta:
        model = Contact
        fields = ["event", "asked_on", "name", "way", "details", "answered_on", "answered_by", "answer"]


class VoiceStepSerializer(serializers.Serializer[None]):
    version = serializers.IntegerField(required=False, help_text="The event's. An older one is a 409.")


class AnswerRecordSerializer(VoiceStepSerializer):
    answered_on = serializers.DateField(allow_null=True, help_text="null leaves the answer owed.")
    answer = serializers.CharField(default="", allow_blank=True)


class ThankingSerializer(VoiceStepSerializer):
    words = serializers.CharField(default="", allow_blank=True)
    in_huddle = serializers.BooleanField(default=True)


class CountingSerializer(VoiceStepSerializer):
    counts_as = serializers.ChoiceField([(kind.value, kind.label) for kind in COUNTED_KINDS])


class ThanksSerializer(serializers.ModelSerializer[Thanks]):
    class Meta:
        model = Thanks
        fields = ["passed_on", "passed_on_by", "words", "in_huddle"]


class PublicReports(views.APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=PublicFilingSerializer, responses={201: ReceiptSerializer})
    def post(self, request: Request) -> Response:
        """File for a patient or their family. It goes to the officers, and a token is not recorded."""
        spend_filing(user_of(request), address_of(request))  # This comes first, so that refusals count too.
        sent = valid(PublicFilingSerializer(data=request.data))
        told: dict[str, Any] = {name: sent.pop(name) for name in _TOLD_FIELDS if name in sent}
        return receipt_response(file_public_report(report=Report(**told), **sent), status=201)


class AnswersOwed(mixins.ListModelMixin, viewsets.GenericViewSet[Contact]):
    """The patients and families who are waiting for an answer, on closed events too."""

    queryset = Contact.objects.none()
    serializer_class = ContactSerializer
    permission_classes = needs(Permission.REVIEW)

    def get_queryset(self) -> QuerySet[Contact]:
        return answers_owed(self.request.user)


class EventContact(views.APIView):
    permission_classes = needs(Permission.REVIEW)

    @extend_schema(responses=ContactSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How the patient or family asked to be answered."""
        contact = get_object_or_404(contacts_known_to(request.user), report__event=pk)
        return Response(ContactSerializer(contact).data)

    @extend_schema(request=AnswerRecordSerializer, responses=ContactSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Record the answer that they were given. Nothing is sent."""
        event = event_or_404(request.user, pk)
        sent = valid(AnswerRecordSerializer(data=request.data))
        contact = record_answer(officer=signed_in(request), event=event, **sent)
        return Response(ContactSerializer(contact).data)


class PassingToTheWard(views.APIView):
    permission_classes = needs(Permission.REVIEW)

    @extend_schema(request=VoiceStepSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Let the ward and any specialists read a patient's or a family's report."""
        event = event_or_404(request.user, pk)
        sent = valid(VoiceStepSerializer(data=request.data))
        pass_to_the_ward(officer=signed_in(request), event=event, **sent)
        return Response(status=204)


class EventThanks(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=ThanksSerializer)
    def get(self, request: Request, pk: int) -> Response:
        thanks = get_object_or_404(Thanks, event=event_or_404(request.user, pk))
        return Response(ThanksSerializer(thanks).data)

    @extend_schema(request=ThankingSerializer, responses=ThanksSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Pass good care on to the team, and close it."""
        event = event_or_404(request.user, pk)
        sent = valid(ThankingSerializer(data=request.data))
        pass_on_thanks(user=signed_in(request), event=event, **sent)
        return self.get(request, pk)


class NotGoodCare(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(request=CountingSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Count what was filed as good care as an event. A manager may, and it then waits for an officer."""
        event = event_or_404(request.user, pk)
        sent = valid(CountingSerializer(data=request.data))
        kind = sent["counts_as"]
        count_as_an_event(user=signed_in(request), event=event, kind=kind, version=sent.get("version"))
        return Response(status=204)
