"""The calls that read and change follow-up questions."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from ontology.questionnaires import NO, YES, AnswerType, AskedOf
from pse_reporting.limits import ANSWER_LENGTH
from pse_reporting.taxonomy.actions import save_question
from pse_reporting.taxonomy.models import Question
from pse_reporting.web.shared.api_access import read_by_anyone_written_by_curators, signed_in, valid

_MOST_CHOICES = 50


class QuestionSerializer(serializers.ModelSerializer[Question]):
    choices = serializers.ListField(
        child=serializers.CharField(max_length=ANSWER_LENGTH), max_length=_MOST_CHOICES, required=False
    )

    class Meta:
        model = Question
        fields = ["id", "term", "text", "choices", "retired", "type", "question_set"]
        read_only_fields = ["type", "question_set"]
        extra_kwargs = {"term": {"required": True, "allow_null": False}}
        validators: list[Any] = []  # the action refuses a repeated question, in its own words

    def to_representation(self, instance: Question) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if instance.type == AnswerType.YES_NO:
            shown["choices"] = [YES, NO]
        return shown


class QuestionViewSet(viewsets.ReadOnlyModelViewSet[Question]):
    queryset = Question.objects.all()
    serializer_class = QuestionSerializer

    def get_queryset(self) -> QuerySet[Question]:
        """The list is of what a reporter is asked about a term. `question-sets/` has all the others."""
        if self.action == "list":
            return Question.objects.filter(term__isnull=False, asked_of=AskedOf.REPORTER)
        return Question.objects.all()

    def get_permissions(self) -> list[Any]:
        return read_by_anyone_written_by_curators(self.request)

    def create(self, request: Request) -> Response:
        fields = valid(QuestionSerializer(data=request.data))
        question = Question(**fields)
        save_question(curator=signed_in(request), question=question)
        return Response(QuestionSerializer(question).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: str) -> Response:
        question = self.get_object()
        changes = valid(QuestionSerializer(data=request.data, partial=True))
        for name, value in changes.items():
            setattr(question, name, value)
        save_question(curator=signed_in(request), question=question)
        return self.retrieve(request)
