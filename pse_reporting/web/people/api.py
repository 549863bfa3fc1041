"""The calls that add, correct and remove a person, and that list a patient's other events."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event, Person
from pse_reporting.events.people.queries import other_events_of
from pse_reporting.events.queries import newest_first, overseen_by, with_whole_reports
from pse_reporting.reviews.triage.actions import add_person, correct_person, remove_person
from pse_reporting.web.events.serializers import EventSerializer
from pse_reporting.web.people.serializers import (
    PersonChangeSerializer,
    PersonRemovalSerializer,
    PersonSerializer,
)
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.opened_events import event_or_404


def _overseen_person(request: Request, pk: int, person_pk: int) -> Person:
    event = get_object_or_404(overseen_by(request.user, uncounted=True), pk=pk)
    return get_object_or_404(event.people, pk=person_pk)


class People(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=PersonSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        return Response(PersonSerializer(event_or_404(request.user, pk).people.all(), many=True).data)

    @extend_schema(request=PersonChangeSerializer, responses={201: PersonSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a person. The event's harm becomes the worst of its people's."""
        event = event_or_404(request.user, pk)
        details = valid(PersonChangeSerializer(data=request.data))
        reason = details.pop("reason", "")
        version = details.pop("version", None)
        person = add_person(
            user=signed_in(request), event=event, details=details, reason=reason, version=version
        )
        return Response(PersonSerializer(person).data, status=201)


class OnePerson(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(request=PersonChangeSerializer, responses=PersonSerializer)
    def patch(self, request: Request, pk: int, person_pk: int) -> Response:
        """Only an officer changes a role or a reference that has been given."""
        person = get_object_or_404(event_or_404(request.user, pk).people, pk=person_pk)
        changes = valid(PersonChangeSerializer(data=request.data, partial=True))
        reason = changes.pop("reason", "")
        version = changes.pop("version", None)
        correct_person(
            user=signed_in(request), person=person, changes=changes, reason=reason, version=version
        )
        return Response(PersonSerializer(person).data)


class Removal(views.APIView):
    permission_classes = needs(Permission.REVIEW)

    @extend_schema(request=PersonRemovalSerializer, responses={204: None})
    def post(self, request: Request, pk: int, person_pk: int) -> Response:
        person = _overseen_person(request, pk, person_pk)
        sent = valid(PersonRemovalSerializer(data=request.data))
        remove_person(officer=signed_in(request), person=person, **sent)
        return Response(status=204)


class PatientsEvents(generics.ListAPIView[Event]):
    """The other events with this patient's reference, as far as the officer may see them."""

    queryset = Event.objects.none()
    serializer_class = EventSerializer
    permission_classes = needs(Permission.REVIEW)
    filter_backends = []

    def get_queryset(self) -> QuerySet[Event]:
        officer = signed_in(self.request)
        patient = _overseen_person(self.request, self.kwargs["pk"], self.kwargs["person_pk"])
        return newest_first(with_whole_reports(other_events_of(officer, patient), officer))
