"""The questions that a term asks of a reporter."""

from typing import Any

from rest_framework import serializers, viewsets
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.limits import ANSWER_LENGTH
from pse_reporting.taxonomy.actions import save_question
from pse_reporting.taxonomy.models import Question
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class QuestionSerializer(serializers.ModelSerializer[Question]):
    choices = serializers.ListField(
        child=serializers.CharField(max_length=ANSWER_LENGTH), max_length=50, required=False
    )

    class Meta:
        model = Question
        fields = ["id", "term", "text", "choices", "retired"]
        validators: list[Any] = []


class QuestionViewSet(viewsets.ReadOnlyModelViewSet[Question]):
    queryset = Question.objects.all()
    serializer_class = QuestionSerializer

    def get_permissions(self) -> list[Any]:
        return [
            each()
            for each in ([AllowAny] if self.request.method in SAFE_METHODS else needs(Permission.CURATE))
        ]

    def create(self, request: Request) -> Response:
        save_question(
            curator=signed_in(request),
            question=(question := Question(**valid(QuestionSerializer(data=request.data)))),
        )
        return Response(QuestionSerializer(question).data, 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        question = self.get_object()
        for name, value in valid(QuestionSerializer(data=request.data, partial=True)).items():
            setattr(question, name, value)
        save_question(curator=signed_in(request), question=question)
        return self.retrieve(request)
