"""The calls for lessons."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event, Lesson
from pse_reporting.events.queries import events_covered_by, lesson_queue, overseen_by, readable_lessons
from pse_reporting.limits import LARGEST_ID, MATCHES_A_SEARCH, NAME_LENGTH
from pse_reporting.privacy.actions import save_lesson
from pse_reporting.privacy.queries import PUBLISHED_FIELDS
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.serializers import QuickModelSerializer
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer, term_ids


class LinkSerializer(serializers.Serializer[None]):
    title = serializers.CharField(max_length=NAME_LENGTH)
    url = serializers.CharField()


class LessonSerializer(QuickModelSerializer[Lesson]):
    links = LinkSerializer(many=True)
    terms = TermSummarySerializer(many=True)

    class Meta:
        model = Lesson
        fields = ["id", *PUBLISHED_FIELDS, "credit", "terms", "published_on", "version"]


class LessonDraftSerializer(serializers.ModelSerializer[Lesson]):
    links = LinkSerializer(many=True, default=list)
    terms = term_ids()
    events = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=LARGEST_ID),
        max_length=MATCHES_A_SEARCH,
        required=False,
    )
    publish = serializers.BooleanField(default=False)
    approved = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text=(
            "Publishing is refused while any text, link title or address has words that could identify "
            "someone. The refusal lists them under `approved`, after a line of advice. Send here those "
            "that a person has found to identify no one."
        ),
    )

    class Meta:
        model = Lesson
        fields = [*PUBLISHED_FIELDS, "terms", "events", "publish", "approved", "version"]
        extra_kwargs = {"version": {"help_text": "The version that you edited, so that no other is lost."}}


class WantedSerializer(serializers.Serializer[Any]):
    reports = serializers.IntegerField()
    draft = LessonSerializer(source="unpublished", allow_null=True)
    term = TermSummarySerializer(allow_null=True)


class LessonViewSet(viewsets.ReadOnlyModelViewSet[Lesson]):
    queryset = Lesson.objects.none()
    serializer_class = LessonSerializer

    def get_permissions(self) -> list[Any]:
        is_for_all_staff = self.request.method in SAFE_METHODS and self.action != "queue"
        permission_classes = needs(Permission.SIGNED_IN if is_for_all_staff else Permission.REVIEW)
        return [permission_class() for permission_class in permission_classes]

    def get_queryset(self) -> QuerySet[Lesson]:
        return readable_lessons(signed_in(self.request)).prefetch_related("terms__axis")

    @extend_schema(request=LessonDraftSerializer)
    def create(self, request: Request) -> Response:
        return Response(self._save(request, Lesson()), 201)

    @extend_schema(request=LessonDraftSerializer)
    def update(self, request: Request, pk: str) -> Response:
        return Response(self._save(request, self.get_object()))

    @extend_schema(responses=WantedSerializer(many=True))
    @action(detail=False, pagination_class=None)
    def queue(self, request: Request) -> Response:
        """Lessons to write or approve, by how many reports each would answer."""
        return Response(WantedSerializer(lesson_queue(signed_in(request)), many=True).data)

    def _save(self, request: Request, lesson: Lesson) -> Any:
        fields = valid(LessonDraftSerializer(data=request.data))
        officer = signed_in(request)
        events = _events_to_cover(officer, lesson, fields.get("events"))
        lesson.title = fields["title"]
        lesson.what_happened = fields["what_happened"]
        lesson.what_helped = fields["what_helped"]
        lesson.links = fields["links"]
        lesson.version = fields.get("version", 0) if lesson.pk else 0
        save_lesson(
            officer=officer,
            lesson=lesson,
            terms=fields["terms"],
            events=events,
            publish=fields["publish"],
            approved=fields["approved"],
        )
        return LessonSerializer(lesson).data


def _events_to_cover(officer: User, lesson: Lesson, event_ids: list[int] | None) -> list[Event]:
    """A call that does not list the events leaves them as they are."""
    if event_ids is None:
        return events_covered_by(officer, lesson)
    events = list(overseen_by(officer).filter(pk__in=event_ids))
    if len(events) != len(set(event_ids)):
        raise serializers.ValidationError({"events": "Not all of these are events of yours."})
    return events
