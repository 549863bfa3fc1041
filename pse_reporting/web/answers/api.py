"""The calls that read and give an event's answers, and that take a reporter's after filing."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.exchange.question_files.actions import export_answers_as_fhir
from pse_reporting.reviews.answers.actions import answer_questions
from pse_reporting.reviews.answers.queries import asked_of_handler, situation_of
from pse_reporting.web.answers.serializers import AskedSerializer, GivenAnswerSerializer, by_question
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.opened_events import event_or_404


class HandlersAnswersSerializer(serializers.Serializer[None]):
    answers = GivenAnswerSerializer(many=True, help_text="A blank value withdraws an answer.")
    version = serializers.IntegerField(required=False, help_text="The event's, as you read it.")


class EventQuestionsSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    questions = AskedSerializer(many=True)


class EventAnswers(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=EventQuestionsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The questions that apply to the event or have been answered, with the answers that count."""
        event = event_or_404(request.user, pk)
        asked = asked_of_handler(event, situation_of(event))
        return Response(EventQuestionsSerializer({"version": event.version, "questions": asked}).data)

    @extend_schema(request=HandlersAnswersSerializer, responses=EventQuestionsSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Questions that you leave out keep their answers."""
        event = event_or_404(request.user, pk)
        sent = valid(HandlersAnswersSerializer(data=request.data))
        answers = by_question(sent["answers"])
        answer_questions(user=signed_in(request), event=event, answers=answers, version=sent.get("version"))
        return self.get(request, pk)


class EventAnswersAsFhir(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=dict)
    def get(self, request: Request, pk: int) -> Response:
        """A FHIR R4 Bundle, with a QuestionnaireResponse for each set that has answers."""
        return Response(export_answers_as_fhir(signed_in(request), event_or_404(request.user, pk)))
