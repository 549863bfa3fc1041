from functools import cached_property
from typing import Any

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.permissions import Permission, Visitor
from pse_reporting.events.listing import conversation_for, newest_first, with_details
from pse_reporting.events.models import Annotation, Event, Report
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import Scope, reporter_name, scope_of, visible_to
from pse_reporting.insights.filters import MarkFilter
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.web.report.api import (
    ACCOUNT,
    CIRCUMSTANCES,
    AnswerSerializer,
    AttachmentSerializer,
    MessageSerializer,
)
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer, term_ids


class ReportSerializer(serializers.ModelSerializer[Report]):
    reporter = serializers.SerializerMethodField()
    answers = AnswerSerializer(many=True)
    messages = MessageSerializer(many=True)
    attachments = AttachmentSerializer(many=True)

    class Meta:
        model = Report
        fields = [*ACCOUNT, "filed_on", "reporter", "harm", "answers", "messages", "attachments"]

    @cached_property
    def _scope(self) -> Scope:
        return scope_of(self.context["request"].user)

    @cached_property
    def _conversation(self) -> list[Prefetch[Any]]:
        return conversation_for(self._scope)

    def to_representation(self, instance: Report) -> dict[str, Any]:
        """Whichever call the report came by, it has only the messages and files that its reader may see."""
        prefetch_related_objects([instance], *self._conversation)
        return super().to_representation(instance)

    def get_reporter(self, report: Report) -> str | None:
        return reporter_name(self._scope, report)


class AnnotationSerializer(serializers.ModelSerializer[Annotation]):
    term = serializers.SerializerMethodField()

    class Meta:
        model = Annotation
        fields = ["term", "source", "added_at", "removed_at"]

    @cached_property
    def _catalogue(self) -> Catalogue:
        return catalogue()

    @cached_property
    def _summary(self) -> TermSummarySerializer:
        return TermSummarySerializer()

    @extend_schema_field(TermSummarySerializer)
    def get_term(self, annotation: Annotation) -> Any:
        return self._summary.to_representation(self._catalogue.terms[annotation.term_id])


class EventSerializer(serializers.ModelSerializer[Event]):
    reports = ReportSerializer(many=True)
    annotations = AnnotationSerializer(many=True)
    flagged_words = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Event
        fields = [
            "id",
            "reference",
            *CIRCUMSTANCES,
            "harm_scale",
            "harm_graded_by",
            "unaccepted_harm",
            "actual_severity",
            "potential_severity",
            "likelihood",
            "risk",
            "status",
            "assignee",
            "flagged_words",
            "has_reply",
            "duplicate_of",
            "set_aside",
            "version",
            "reports",
            "annotations",
            "lessons",
        ]


class RetaggingSerializer(serializers.Serializer[None]):
    add = term_ids(default=list)
    remove = term_ids(default=list)


def with_everything(events: QuerySet[Event], reader: Visitor) -> QuerySet[Event]:
    conversation = conversation_for(scope_of(reader), "reports__")
    return with_details(events).prefetch_related("reports__answers", *conversation)


class EventReader(viewsets.ReadOnlyModelViewSet[Event]):
    queryset = Event.objects.none()
    serializer_class = EventSerializer
    permission_classes = needs(Permission.READ_EVENTS)
    filter_backends = [DjangoFilterBackend]
    filterset_class = MarkFilter

    def get_queryset(self) -> QuerySet[Event]:
        events = visible_to(self.request.user, uncounted=self.action != "list")
        return with_everything(newest_first(events), self.request.user)

    @extend_schema(request=RetaggingSerializer)
    @action(detail=True, methods=["post"])
    def terms(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        retag_event(user=signed_in(request), event=event, **valid(RetaggingSerializer(data=request.data)))
        return self.retrieve(request)
