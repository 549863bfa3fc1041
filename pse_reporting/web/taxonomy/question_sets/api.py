"""The calls that read and change whole sets of questions."""

from contextlib import suppress
from typing import Any

from rest_framework import serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.questions.actions import save_question_set
from pse_reporting.taxonomy.models import QuestionSet
from pse_reporting.taxonomy.queries import stored_sets
from pse_reporting.web.shared.api_access import read_by_anyone_written_by_curators, signed_in, valid
from pse_reporting.web.taxonomy.question_sets.serializers import QuestionSetSerializer, as_shown, as_value


class QuestionSetViewSet(viewsets.GenericViewSet[QuestionSet]):
    queryset = QuestionSet.objects.all()
    serializer_class = QuestionSetSerializer

    def get_permissions(self) -> list[Any]:
        return read_by_anyone_written_by_curators(self.request)

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or ()
        sets = stored_sets()
        shown = [as_shown(row, sets) for row in page]
        return self.get_paginated_response(QuestionSetSerializer(shown, many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(_shown(self.get_object()))

    def create(self, request: Request) -> Response:
        sent = valid(QuestionSetSerializer(data=request.data))
        row = save_question_set(curator=signed_in(request), value=as_value(sent), version=0)
        return Response(_shown(row), status.HTTP_201_CREATED)

    def update(self, request: Request, pk: str) -> Response:
        """Save the next version. A question that you leave out is no longer asked, and keeps its answers."""
        row = self.get_object()
        sent = valid(QuestionSetSerializer(data=request.data))
        if sent["key"] != row.key:
            raise serializers.ValidationError({"key": ["A set keeps its key."]})
        with suppress(NothingChangedError):
            save_question_set(curator=signed_in(request), value=as_value(sent), version=sent.get("version"))
        return self.retrieve(request, pk)


def _shown(row: QuestionSet) -> Any:
    return QuestionSetSerializer(as_shown(row, stored_sets())).data
