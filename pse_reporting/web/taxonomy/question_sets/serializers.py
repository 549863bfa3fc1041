"""A whole set of questions, as the API shows and takes it."""

from typing import Any

from rest_framework import serializers

from ontology import questionnaires
from ontology.questionnaires import AnswerType, Applies, AskedOf, Operator, values
from pse_reporting.events.models import Harm, Kind
from pse_reporting.taxonomy.models import QuestionSet
from pse_reporting.taxonomy.queries import StoredSets


def _optional_text(**options: Any) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, **options)


class TermCodeSerializer(serializers.Serializer[Any]):
    axis = serializers.CharField()
    code = serializers.CharField()


class AnswerConditionSerializer(serializers.Serializer[Any]):
    link_id = serializers.CharField()
    operator = serializers.ChoiceField([operator.value for operator in Operator], default=Operator.IS.value)
    value = _optional_text()
    set_key = _optional_text(help_text="For a question of another set.")


class AppliesSerializer(serializers.Serializer[Any]):
    """Each part that is given must hold. One of the kinds is enough, and so for the terms and the harms."""

    kinds = serializers.ListField(child=serializers.ChoiceField(Kind.choices), default=list)
    terms = TermCodeSerializer(many=True, default=list)
    harms = serializers.ListField(child=serializers.ChoiceField(Harm.choices), default=list)
    conditions = AnswerConditionSerializer(many=True, default=list)
    any_condition = serializers.BooleanField(default=False, help_text="One of the conditions is enough.")


class QuestionChoiceSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    code = _optional_text()
    system = _optional_text()


class SetQuestionSerializer(serializers.Serializer[Any]):
    link_id = serializers.CharField(help_text="It names the question, however its wording changes.")
    text = serializers.CharField()
    type = serializers.ChoiceField([one.value for one in AnswerType], default=AnswerType.TEXT.value)
    choices = serializers.ListSerializer[Any](
        child=QuestionChoiceSerializer(), max_length=values.MAX_CHOICES, default=list
    )
    help = _optional_text()
    unit = _optional_text()
    whole_number = serializers.BooleanField(default=False)
    asked_of = serializers.ChoiceField([one.value for one in AskedOf], default=AskedOf.HANDLER.value)
    required = serializers.BooleanField(default=False, help_text="Before closing.")  # type: ignore[assignment]
    prefill = _optional_text()
    applies = AppliesSerializer(required=False)


class QuestionGroupSerializer(serializers.Serializer[Any]):
    link_id = serializers.CharField()
    title = _optional_text()
    questions = serializers.ListSerializer[Any](
        child=SetQuestionSerializer(), max_length=values.MAX_QUESTIONS, default=list
    )
    applies = AppliesSerializer(required=False)


class QuestionSetSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    version = serializers.IntegerField(required=False, help_text="Send the one that you read.")
    key = serializers.CharField(max_length=values.MAX_KEY_LENGTH)
    name = serializers.CharField()
    description = _optional_text()
    url = _optional_text()
    applies = AppliesSerializer(required=False)
    on_request = serializers.BooleanField(default=False, help_text="It is asked only where it is named.")
    retired = serializers.BooleanField(default=False)
    groups = QuestionGroupSerializer(many=True, default=list)
    question_ids = serializers.DictField(
        child=serializers.IntegerField(), read_only=True, help_text="The id to answer, by link id."
    )


def as_shown(row: QuestionSet, sets: StoredSets) -> dict[str, Any]:
    value = sets.values[row.key]
    return {
        "id": row.pk,
        "version": row.version,
        "key": value.key,
        "name": value.name,
        "description": value.description,
        "url": value.url,
        "applies": value.applies,
        "on_request": value.on_request,
        "retired": value.retired,
        "groups": value.groups,
        "question_ids": {one.link_id: sets.questions[row.key, one.link_id].pk for one in value.questions()},
    }


def as_value(sent: dict[str, Any]) -> questionnaires.QuestionSet:
    return questionnaires.QuestionSet(
        key=sent["key"],
        name=sent["name"],
        groups=tuple(_group(group) for group in sent["groups"]),
        description=sent["description"],
        url=sent["url"],
        applies=_applies(sent),
        on_request=sent["on_request"],
        retired=sent["retired"],
    )


def _group(sent: dict[str, Any]) -> questionnaires.Group:
    questions = tuple(_question(question) for question in sent["questions"])
    return questionnaires.Group(sent["link_id"], sent["title"], questions, _applies(sent))


def _question(sent: dict[str, Any]) -> questionnaires.Question:
    return questionnaires.Question(
        link_id=sent["link_id"],
        text=sent["text"],
        type=AnswerType(sent["type"]),
        choices=tuple(questionnaires.Choice(**choice) for choice in sent["choices"]),
        help=sent["help"],
        unit=sent["unit"],
        whole_number=sent["whole_number"],
        asked_of=AskedOf(sent["asked_of"]),
        required=sent["required"],
        prefill=sent["prefill"],
        applies=_applies(sent),
    )


def _applies(owner: dict[str, Any]) -> Applies:
    sent = owner.get("applies", {})
    terms = [(term["axis"], term["code"]) for term in sent.get("terms", ())]
    return Applies.of({**sent, "terms": terms})
