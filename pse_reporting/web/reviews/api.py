"""The calls for reviews."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.files.actions import attach_to_review
from pse_reporting.reviews.investigations.actions import (
    remove_family_question,
    remove_timeline_entry,
    reopen_review,
    save_family_question,
    save_timeline_entry,
    sign_off,
    start_review,
    update_review,
)
from pse_reporting.reviews.investigations.queries import reviews_visible_to, sections_of
from pse_reporting.reviews.models import FamilyQuestion, Review, TimelineEntry
from pse_reporting.web.corrective_actions.api import ActionSerializer, PlanSerializer, plan_from
from pse_reporting.web.events.serializers import HappeningSerializer
from pse_reporting.web.report.serializers import UploadSerializer
from pse_reporting.web.reviews.files import FileSerializer
from pse_reporting.web.reviews.serializer_fields import VisibleEvents
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.history import history_of


class TimelineEntrySerializer(serializers.ModelSerializer[TimelineEntry]):
    event = serializers.IntegerField(source="source.event_id", allow_null=True, read_only=True)

    class Meta:
        model = TimelineEntry
        fields = ["id", "day", "clock", "text", "event"]


class FamilyQuestionSerializer(serializers.ModelSerializer[FamilyQuestion]):
    class Meta:
        model = FamilyQuestion
        fields = ["id", "question", "answer"]


class SectionsField(serializers.DictField):
    child = serializers.CharField(allow_blank=True)

    def get_attribute(self, instance: Review) -> dict[str, str]:
        return {heading.key: text for heading, text in sections_of(instance).items()}


class ReviewSerializer(serializers.ModelSerializer[Review]):
    events = VisibleEvents(many=True, pk_field=serializers.IntegerField())
    timeline = TimelineEntrySerializer(many=True, read_only=True)
    lead = serializers.SlugRelatedField(
        "username", queryset=User.objects.filter(is_active=True), required=False
    )
    members = serializers.SlugRelatedField(
        "username",
        queryset=User.objects.all(),
        many=True,
        required=False,
        help_text="They see the review and its events. `team` is for people who have no account.",
    )
    sections = SectionsField(
        required=False, help_text="The answers to its template's headings, by their keys."
    )
    family_questions = FamilyQuestionSerializer(many=True, read_only=True)
    is_overdue = serializers.BooleanField(read_only=True)
    has_only_weak_actions = serializers.BooleanField(read_only=True)

    class Meta:
        model = Review
        read_only_fields = ["started_on", "signed_off_on", "actions"]
        fields = [
            "id",
            "title",
            "kind",
            "events",
            "lead",
            "members",
            "team",
            "due_on",
            "is_overdue",
            "sections",
            "family_questions",
            "factors",
            "findings",
            "timeline",
            "has_only_weak_actions",
            "version",
            *read_only_fields,
        ]


class SignOffSerializer(serializers.Serializer[None]):
    outcome = serializers.CharField(help_text="Every reporter of the review's events reads it.")
    version = serializers.IntegerField(default=None)


class ReviewViewSet(viewsets.ReadOnlyModelViewSet[Review]):
    queryset = Review.objects.none()
    serializer_class = ReviewSerializer
    permission_classes = needs(Permission.READ_EVENTS)

    def get_queryset(self) -> QuerySet[Review]:
        reviews = reviews_visible_to(self.request.user).select_related("lead")
        return reviews.prefetch_related(
            "events", "factors", "timeline__source", "actions", "members", "sections", "family_questions"
        )

    @transaction.atomic
    def create(self, request: Request) -> Response:
        fields = valid(ReviewSerializer(data=request.data, context={"request": request}))
        fields.pop("version", None)
        user = signed_in(request)
        review = start_review(
            user=user,
            title=fields.pop("title"),
            kind=fields.pop("kind"),
            events=fields.pop("events"),
            lead=fields.pop("lead", None),
            members=fields.pop("members", ()),
        )
        update_review(user=user, review=review, changes=fields, version=None)
        return Response(self.get_serializer(review).data, 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        review = self.get_object()
        changes = valid(ReviewSerializer(data=request.data, partial=True, context={"request": request}))
        version = changes.pop("version", None)
        update_review(
            user=signed_in(request), review=review, changes=changes, version=version, confirmed=True
        )
        return Response(self.get_serializer(Review.objects.get(pk=review.pk)).data)

    @extend_schema(request=FamilyQuestionSerializer)
    @action(detail=True, methods=["post"], url_path="family-questions")
    def family(self, request: Request, pk: str) -> Response:
        review = self.get_object()
        question = FamilyQuestion(review=review, **valid(FamilyQuestionSerializer(data=request.data)))
        save_family_question(user=signed_in(request), question=question)
        return self.retrieve(request)

    @extend_schema(request=FamilyQuestionSerializer)
    @action(detail=True, methods=["patch"], url_path="family-questions/<int:asked>")
    def asked(self, request: Request, pk: str, asked: int) -> Response:
        question = get_object_or_404(self.get_object().family_questions, pk=asked)
        sent = valid(FamilyQuestionSerializer(data=request.data, partial=True))
        question.question = sent.get("question", question.question)
        question.answer = sent.get("answer", question.answer)
        save_family_question(user=signed_in(request), question=question)
        return self.retrieve(request)

    @extend_schema(responses={204: None})
    @asked.mapping.delete
    def remove_asked(self, request: Request, pk: str, asked: int) -> Response:
        question = get_object_or_404(self.get_object().family_questions, pk=asked)
        remove_family_question(user=signed_in(request), question=question)
        return Response(status=204)

    @extend_schema(methods=["POST"], request=UploadSerializer)
    @extend_schema(responses=FileSerializer(many=True))
    @action(detail=True, methods=["get", "post"], parser_classes=[MultiPartParser], pagination_class=None)
    def files(self, request: Request, pk: str) -> Response:
        review = self.get_object()
        if request.method == "POST":
            upload = valid(UploadSerializer(data=request.data))["file"]
            attach_to_review(user=signed_in(request), review=review, upload=upload)
        return Response(FileSerializer(review.files.defer("data"), many=True).data)

    @extend_schema(request=TimelineEntrySerializer)
    @action(detail=True, methods=["post"])
    def timeline(self, request: Request, pk: str) -> Response:
        entry = TimelineEntry(review=self.get_object(), **valid(TimelineEntrySerializer(data=request.data)))
        save_timeline_entry(user=signed_in(request), entry=entry)
        return self.retrieve(request)

    @action(detail=True, methods=["delete"], url_path="timeline/<int:entry>")
    def remove_entry(self, request: Request, pk: str, entry: int) -> Response:
        review = self.get_object()
        stored = get_object_or_404(review.timeline, pk=entry)
        remove_timeline_entry(user=signed_in(request), review=review, entry_id=stored.pk)
        return Response(status=204)

    @extend_schema(request=PlanSerializer, responses={201: ActionSerializer})
    @action(detail=True, methods=["post"])
    def actions(self, request: Request, pk: str) -> Response:
        review = self.get_object()
        fields = valid(PlanSerializer(data=request.data))
        return plan_from(signed_in(request), {**fields, "review": review})

    @extend_schema(responses=HappeningSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def history(self, request: Request, pk: str) -> Response:
        return Response(HappeningSerializer(history_of(self.get_object()), many=True).data)

    @extend_schema(request=SignOffSerializer)
    @action(detail=True, methods=["post"], url_path="sign-off", permission_classes=needs(Permission.REVIEW))
    def sign_off(self, request: Request, pk: str) -> Response:
        review = self.get_object()
        sent = valid(SignOffSerializer(data=request.data))
        sign_off(officer=signed_in(request), review=review, confirmed=True, **sent)
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], permission_classes=needs(Permission.REVIEW))
    def reopen(self, request: Request, pk: str) -> Response:
        reopen_review(officer=signed_in(request), review=self.get_object())
        return self.retrieve(request)
