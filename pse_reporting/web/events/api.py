"""The calls for all that can be done to an event."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import overseen_by
from pse_reporting.exchange.exports.actions import export_as_fhir
from pse_reporting.reviews.corrective_actions.queries import recurrences
from pse_reporting.reviews.duties.actions import record_deadline
from pse_reporting.reviews.duties.queries import deadlines_of
from pse_reporting.reviews.triage.actions import (
    accept_lower_grade,
    acknowledge_alert,
    add_note,
    attach_file,
    exclude_people,
    link_duplicate,
    reword_subject,
    set_aside,
    update_event,
    write_to_reporter,
)
from pse_reporting.reviews.triage.queries import awaits_acknowledgement, likely_duplicates, other_reports_of
from pse_reporting.web.events.listing_api import EventListingViewSet
from pse_reporting.web.events.serializers import (
    DeadlineRecordSerializer,
    EventChangeSerializer,
    EventWorkSerializer,
    ExclusionSerializer,
    LikelyDuplicateSerializer,
    LinkSerializer,
    OutgoingSerializer,
    SetAsideSerializer,
    SubjectSerializer,
    WordsSerializer,
)
from pse_reporting.web.report.serializers import AttachmentSerializer, UploadSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.history import event_history

_OFFICERS = needs(Permission.REVIEW)


class EventViewSet(EventListingViewSet):
    @extend_schema(request=EventChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Send the `version` that you read, and a change by someone else since then is a 409."""
        event = self.get_object()
        changes = valid(EventChangeSerializer(data=request.data, partial=True))
        version = changes.pop("version", None)
        reason = changes.pop("reason", "")
        update_event(
            user=signed_in(request),
            event=event,
            changes=changes,
            version=version,
            reason=reason,
            confirmed=True,
        )
        return self._as_it_stands(event)

    @extend_schema(request=SubjectSerializer)
    @action(detail=True, methods=["put"])
    def subject(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        given = valid(SubjectSerializer(data=request.data))
        reword_subject(user=signed_in(request), event=event, words=given["subject"])
        return self._as_it_stands(event)

    @extend_schema(responses=EventWorkSerializer)
    @action(detail=True)
    def work(self, request: Request, pk: str) -> Response:
        """Its internal notes, deadlines, history, recurrences and alert."""
        event = self.get_object()
        user = signed_in(request)
        recurred = recurrences(user, [event])[event.pk]
        work = {
            "notes": event.notes.select_related("author"),
            "deadlines": deadlines_of(event),
            "history": event_history(user, event),
            "recurs_despite": recurred.confirmed,
            "may_recur_despite": recurred.possible,
            "awaits_acknowledgement": awaits_acknowledgement(event),
        }
        return Response(EventWorkSerializer(work).data)

    @extend_schema(responses=dict)
    @action(detail=True)
    def fhir(self, request: Request, pk: str) -> Response:
        """The event as a FHIR R4 AdverseEvent."""
        return Response(export_as_fhir(signed_in(request), self.get_object()))

    @extend_schema(request=OutgoingSerializer)
    @action(detail=True, methods=["post"])
    def messages(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        sent = valid(OutgoingSerializer(data=request.data))
        author = signed_in(request)
        linked = {report.event_id: report for report in other_reports_of(author, event)}
        if any(event_id not in linked for event_id in sent["also"]):
            raise serializers.ValidationError({"also": ["Give only events that are linked to this one."]})
        write_to_reporter(
            author=author,
            event=event,
            text=sent["text"],
            is_question=sent["is_question"],
            also={linked[event_id] for event_id in sent["also"]},
        )
        return self.retrieve(request)

    @extend_schema(request=WordsSerializer, responses=EventWorkSerializer)
    @action(detail=True, methods=["post"])
    def notes(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        note = valid(WordsSerializer(data=request.data))
        add_note(author=signed_in(request), event=event, text=note["text"])
        return self.work(request, pk)

    @extend_schema(request=DeadlineRecordSerializer, responses=EventWorkSerializer)
    @action(detail=True, methods=["post"])
    def deadlines(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        record = valid(DeadlineRecordSerializer(data=request.data))
        deadline = get_object_or_404(event.deadlines, pk=record.pop("deadline"))
        record_deadline(user=signed_in(request), deadline=deadline, **record)
        return self.work(request, pk)

    @extend_schema(request=UploadSerializer, responses=AttachmentSerializer)
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def attachments(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        upload = valid(UploadSerializer(data=request.data))["file"]
        attachment = attach_file(reviewer=signed_in(request), event=event, upload=upload)
        return Response(AttachmentSerializer(attachment).data)

    @extend_schema(responses=LikelyDuplicateSerializer(many=True))
    @action(detail=True, permission_classes=_OFFICERS, pagination_class=None, filter_backends=[])
    def duplicates(self, request: Request, pk: str) -> Response:
        found = likely_duplicates(signed_in(request), self.get_object())
        return Response(LikelyDuplicateSerializer(found, many=True, context={"request": request}).data)

    @extend_schema(request=LinkSerializer)
    @action(detail=True, permission_classes=_OFFICERS, methods=["post"])
    def link(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        original_id = valid(LinkSerializer(data=request.data))["original"]
        original = None
        if original_id is not None:
            original = get_object_or_404(overseen_by(request.user), pk=original_id)
        link_duplicate(officer=signed_in(request), duplicate=event, original=original, confirmed=True)
        return self._as_it_stands(event)

    @extend_schema(request=SetAsideSerializer)
    @action(detail=True, permission_classes=_OFFICERS, methods=["post"], url_path="set-aside")
    def set_aside(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        reason = valid(SetAsideSerializer(data=request.data))["reason"]
        set_aside(officer=signed_in(request), event=event, reason=reason)
        return self.retrieve(request)

    @extend_schema(request=ExclusionSerializer)
    @action(detail=True, permission_classes=_OFFICERS, methods=["post"])
    def exclusions(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        chosen = valid(ExclusionSerializer(data=request.data))
        exclude_people(officer=signed_in(request), event=event, confirmed=True, **chosen)
        return self._as_it_stands(event)

    @extend_schema(request=None, responses=EventWorkSerializer)
    @action(detail=True, permission_classes=_OFFICERS, methods=["post"])
    def acknowledge(self, request: Request, pk: str) -> Response:
        acknowledge_alert(officer=signed_in(request), event=self.get_object())
        return self.work(request, pk)

    @extend_schema(request=None)
    @action(detail=True, permission_classes=_OFFICERS, methods=["post"], url_path="accept-grade")
    def accept_grade(self, request: Request, pk: str) -> Response:
        """Agree with a manager who graded serious harm down."""
        accept_lower_grade(officer=signed_in(request), event=self.get_object())
        return self.retrieve(request)

    def _as_it_stands(self, event: Event) -> Response:
        """A change can take the event out of the caller's sight."""
        if self.get_queryset().filter(pk=event.pk).exists():
            return self.retrieve(self.request)
        return Response(status=204)
