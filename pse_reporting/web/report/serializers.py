"""A report, as it is filed and as its reporter sees it."""

from typing import Any
from uuid import UUID, uuid4

from django.core.files import File
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from pse_reporting.events.actions import CleanFile, clean_file
from pse_reporting.events.models import Answer, Attachment, Message, Report
from pse_reporting.events.queries import progress_of
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.search.queries import told_term_ids
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.people.serializers import ReportedPersonSerializer
from pse_reporting.web.shared.serializers import QuickModelSerializer
from pse_reporting.web.taxonomy.terms.api import TermSummarySerializer, term_ids

CIRCUMSTANCES = [
    "occurred_on",
    "occurred_at",
    "approximate",
    "unit",
    "kind",
    "affected",
    "harm",
    "officers_only",
]
TOLD_FIELDS = ["narrative", "immediate_action", "prevention", "patient_reference", "identity"]


class AnswerSerializer(QuickModelSerializer[Answer]):
    class Meta:
        model = Answer
        fields = ["question", "value"]


class MessageSerializer(serializers.ModelSerializer[Message]):
    class Meta:
        model = Message
        fields = ["kind", "text", "day"]


class AttachmentSerializer(serializers.ModelSerializer[Attachment]):
    class Meta:
        model = Attachment
        fields = ["id", "content_type"]


class UploadSerializer(serializers.Serializer[None]):
    file = serializers.FileField()

    def validate_file(self, upload: File[bytes]) -> CleanFile:
        return clean_file(upload)


def check_key_is_random(key: UUID) -> None:
    if key.version != 4:
        raise serializers.ValidationError("Use a random (version 4) UUID: the receipt code follows from it.")


class FilingSerializer(QuickModelSerializer[Report]):
    terms = term_ids(accepted_only=True, default=list)
    answers = AnswerSerializer(many=True, default=list)
    other_people = ReportedPersonSerializer(
        many=True,
        default=list,
        help_text="Beyond the one of whom `affected`, `harm` and `patient_reference` tell.",
    )
    phoned_in = serializers.BooleanField(default=False, help_text="For officers: `name` is the caller's.")
    name = serializers.CharField(
        max_length=NAME_LENGTH, default="", help_text="Unverified. Not needed with a token."
    )
    key = serializers.UUIDField(
        default=uuid4,
        validators=[check_key_is_random],
        help_text="A random UUID. Sending the same again files nothing new.",
    )

    class Meta:
        model = Report
        fields = [
            *TOLD_FIELDS,
            *CIRCUMSTANCES,
            "terms",
            "answers",
            "other_people",
            "name",
            "key",
            "phoned_in",
        ]


class OwnReportSerializer(QuickModelSerializer[Report]):
    terms = serializers.SerializerMethodField()
    reference = serializers.CharField(source="event.reference", read_only=True)
    progress = serializers.SerializerMethodField()
    other_people = ReportedPersonSerializer(many=True)
    answers = AnswerSerializer(many=True)
    messages = MessageSerializer(many=True)

    class Meta:
        model = Report
        fields = [
            "id",
            "reference",
            *TOLD_FIELDS,
            *CIRCUMSTANCES,
            "told_by",
            "filed_on",
            "terms",
            "answers",
            "other_people",
            "progress",
            "messages",
        ]

    def get_progress(self, report: Report) -> str:
        return progress_of(report)

    @extend_schema_field(TermSummarySerializer(many=True))
    def get_terms(self, report: Report) -> Any:
        terms = catalogue().terms
        told_terms = [terms[term_id] for term_id in told_term_ids(report)]
        return TermSummarySerializer(told_terms, many=True).data


class AdditionSerializer(serializers.Serializer[None]):
    text = serializers.CharField()
