from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.lessons import save_lesson
from pse_reporting.events.models import Lesson
from pse_reporting.events.visibility import overseen_by, readable_lessons
from pse_reporting.limits import MATCHES_A_SEARCH, NAME_LENGTH
from pse_reporting.matching.identifying import identifier_finder
from pse_reporting.reviews.lesson_queue import lesson_queue
from pse_reporting.web.api.access import needs, signed_in, valid
from pse_reporting.web.api.terms import TermSummarySerializer, term_ids

_TEXT = ["title", "what_happened", "what_helped", "links"]


class LinkSerializer(serializers.Serializer[None]):
    title = serializers.CharField(max_length=NAME_LENGTH)
    url = serializers.CharField()


class LessonSerializer(serializers.ModelSerializer[Lesson]):
    links = LinkSerializer(many=True)
    terms = TermSummarySerializer(many=True)

    class Meta:
        model = Lesson
        fields = ["id", *_TEXT, "terms", "published_on", "version"]


class LessonDraftSerializer(serializers.ModelSerializer[Lesson]):
    links = LinkSerializer(many=True, default=list)
    terms = term_ids()
    events = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        max_length=MATCHES_A_SEARCH,
        required=False,
    )
    publish = serializers.BooleanField(default=False)
    approved = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="Flagged words that a person has found to identify no one.",
    )

    class Meta:
        model = Lesson
        fields = [*_TEXT, "terms", "events", "publish", "approved", "version"]
        extra_kwargs = {"version": {"help_text": "The version that you edited, so that no other is lost."}}


class WantedSerializer(serializers.Serializer[Any]):
    reports = serializers.IntegerField()
    draft = LessonSerializer(allow_null=True)
    term = TermSummarySerializer(allow_null=True)


class LessonViewSet(viewsets.ReadOnlyModelViewSet[Lesson]):
    queryset = Lesson.objects.none()
    serializer_class = LessonSerializer

    def get_permissions(self) -> list[Any]:
        reading = self.request.method in SAFE_METHODS and self.action != "queue"
        return [each() for each in needs(Permission.SIGNED_IN if reading else Permission.REVIEW)]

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
        fields, officer = valid(LessonDraftSerializer(data=request.data)), signed_in(request)
        events = overseen_by(officer)
        if "events" not in fields:
            events = events.filter(lessons=lesson) if lesson.pk else events.none()
        elif len(events := events.filter(pk__in=fields["events"])) != len(set(fields["events"])):
            raise serializers.ValidationError({"events": "Not all of these are events of yours."})
        if fields["publish"]:
            find = identifier_finder()
            flagged = {each.text for name in _TEXT[:3] for each in find(fields[name])}
            if unapproved := sorted(flagged - set(fields["approved"])):
                raise serializers.ValidationError(
                    {"approved": ["These could identify someone. Replace or approve them.", *unapproved]}
                )
        for name in _TEXT:
            setattr(lesson, name, fields[name])
        lesson.version = fields.get("version", 0) if lesson.pk else 0
        save_lesson(
            officer=officer, lesson=lesson, terms=fields["terms"], events=events, publish=fields["publish"]
        )
        return LessonSerializer(lesson).data
