"""Questions as they are asked, and answers as they are sent."""

from collections.abc import Iterable, Mapping
from typing import Any

from rest_framework import serializers

from pse_reporting.events.models import Answer
from pse_reporting.taxonomy.models import Question


class GivenAnswerSerializer(serializers.ModelSerializer[Answer]):
    """For several choices, give the question once with each."""

    class Meta:
        model = Answer
        fields = ["question", "value"]
        extra_kwargs = {"value": {"allow_blank": True}}


def by_question(sent: Iterable[Mapping[str, Any]]) -> dict[Question, list[str]]:
    answers: dict[Question, list[str]] = {}
    for answer in sent:
        answers.setdefault(answer["question"], []).append(answer["value"])
    return answers


class AskedSerializer(serializers.Serializer[Any]):
    question = serializers.IntegerField(source="question.pk")
    text = serializers.CharField(source="question.text")
    type = serializers.CharField(source="question.type")
    choices = serializers.ListField(source="question.choices", child=serializers.CharField())
    is_required = serializers.BooleanField(help_text="It needs an answer before the event is closed.")
    values = serializers.ListField(source="confirmed_values", child=serializers.CharField())
    likely_values = serializers.ListField(
        child=serializers.CharField(), help_text="Read from the report, for a person to confirm."
    )
