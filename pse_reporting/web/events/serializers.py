"""Events, their reports and the steps on them, as the API shows and takes them."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from pse_reporting.accounts.models import User
from pse_reporting.events.models import SUBJECT_LENGTH, Annotation, Event, Note, Report
from pse_reporting.events.queries import Scope, conversation_for, reporter_name, scope_of
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.matching.text.queries import Subjects
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.triage.queries import FACTS, GRADES
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import Catalogue, catalogue
from pse_reporting.web.events.forms import REASON_LENGTH
from pse_reporting.web.people.serializers import PersonSerializer
from pse_reporting.web.report.serializers import (
    CIRCUMSTANCES,
    TOLD_FIELDS,
    AnswerSerializer,
    AttachmentSerializer,
    MessageSerializer,
)
from pse_reporting.web.shared.serializers import QuickModelSerializer
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer


class ReportSerializer(QuickModelSerializer[Report]):
    reporter = serializers.SerializerMethodField()
    answers = AnswerSerializer(many=True)
    messages = MessageSerializer(many=True)
    attachments = AttachmentSerializer(many=True)

    class Meta:
        model = Report
        fields = [
            *TOLD_FIELDS,
            "told_by",
            "filed_on",
            "reporter",
            "harm",
            "answers",
            "messages",
            "attachments",
        ]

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


class AnnotationSerializer(QuickModelSerializer[Annotation]):
    term = serializers.SerializerMethodField()

    class Meta:
        model = Annotation
        fields = ["term", "source", "added_at", "removed_at"]

    @cached_property
    def _catalogue(self) -> Catalogue:
        return catalogue()

    @cached_property
    def _summary_of(self) -> Callable[[Term], Any]:
        """The events of one answer share many terms."""
        return cache(TermSummarySerializer().to_representation)

    @extend_schema_field(TermSummarySerializer)
    def get_term(self, annotation: Annotation) -> Any:
        return self._summary_of(self._catalogue.terms[annotation.term_id])


class EventSerializer(QuickModelSerializer[Event]):
    people = PersonSerializer(many=True)
    reports = ReportSerializer(many=True)
    annotations = AnnotationSerializer(many=True)
    flagged_words = serializers.ListField(child=serializers.CharField())
    subject = serializers.SerializerMethodField()

    class Meta:
        model = Event
        fields = [
            "id",
            "reference",
            "subject",
            *CIRCUMSTANCES,
            "arose_on",
            "arose_outside",
            "organisation",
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
            "marked_term",
            "has_reply",
            "duplicate_of",
            "set_aside",
            "version",
            "people",
            "reports",
            "annotations",
            "lessons",
        ]

    @cached_property
    def _subjects(self) -> Subjects:
        return Subjects()

    def get_subject(self, event: Event) -> str:
        return self._subjects.of(event)


class SubjectSerializer(serializers.Serializer[None]):
    subject = serializers.CharField(
        max_length=SUBJECT_LENGTH, allow_blank=True, help_text="If blank, it is made from the terms and text."
    )


class EventChangeSerializer(serializers.ModelSerializer[Event]):
    reason = serializers.CharField(
        max_length=REASON_LENGTH, required=False, help_text="Needed to change the harm. The reporter sees it."
    )

    class Meta:
        model = Event
        fields = [*GRADES, *FACTS, "status", "assignee", "reason", "version"]


class WordsSerializer(serializers.Serializer[None]):
    text = serializers.CharField()


class OutgoingSerializer(WordsSerializer):
    is_question = serializers.BooleanField(default=False)
    also = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        max_length=EVENTS_A_REVIEW,
        help_text="The ids of linked events whose reporters get it too.",
    )


class NoteSerializer(serializers.ModelSerializer[Note]):
    author = serializers.CharField(source="author.name")

    class Meta:
        model = Note
        fields = ["author", "text", "at"]


class DeadlineSerializer(serializers.ModelSerializer[Deadline]):
    rule = serializers.CharField(source="rule.name")

    class Meta:
        model = Deadline
        fields = ["id", "rule", "due_on", "done_on", "note"]


class HappeningSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    who = serializers.CharField()
    text = serializers.CharField()


class EventWorkSerializer(serializers.Serializer[Any]):
    notes = NoteSerializer(many=True)
    deadlines = DeadlineSerializer(many=True)
    history = HappeningSerializer(many=True)
    recurs_despite = serializers.ListField(child=serializers.IntegerField(), help_text="Action ids.")
    may_recur_despite = serializers.ListField(
        child=serializers.IntegerField(), help_text="Further action ids, if its suggested terms are right."
    )
    awaits_acknowledgement = serializers.BooleanField()


class DeadlineRecordSerializer(serializers.Serializer[None]):
    deadline = serializers.IntegerField()
    done_on = serializers.DateField(allow_null=True)
    note = serializers.CharField(default="", allow_blank=True)


class LinkSerializer(serializers.Serializer[None]):
    original = serializers.IntegerField(allow_null=True, help_text="null undoes the link.")

    class Meta:
        ref_name = "DuplicateLink"


class SetAsideSerializer(serializers.Serializer[None]):
    reason = serializers.CharField(max_length=500, allow_blank=True, help_text="With none, it counts again.")


class ExclusionSerializer(serializers.Serializer[None]):
    add = serializers.SlugRelatedField("username", queryset=User.objects.all(), many=True, required=False)
    remove = serializers.SlugRelatedField("username", queryset=User.objects.all(), many=True, required=False)
    show_managers = serializers.BooleanField(
        default=False, help_text="For an event that a link has kept from the unit's managers."
    )


class LikelyDuplicateSerializer(serializers.Serializer[Any]):
    event = EventSerializer()
    reasons = serializers.ListField(child=serializers.CharField())
