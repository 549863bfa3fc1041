"""Sets of questions as FHIR Questionnaire, and answers as QuestionnaireResponse."""

import copy
import json
from contextlib import suppress

import pytest
from fhir.resources.R4B.bundle import Bundle
from fhir.resources.R4B.questionnaire import Questionnaire
from fhir.resources.R4B.questionnaireresponse import QuestionnaireResponse

from ontology.questionnaires import (
    AnswerType,
    Applies,
    AskedOf,
    Choice,
    Condition,
    Group,
    Operator,
    Question,
    QuestionSet,
    QuestionSetError,
    TermCode,
    check_question_set,
)
from ontology.questionnaires.fhir import (
    MAX_FILE_BYTES,
    Answered,
    as_bundle,
    as_questionnaire,
    as_response,
    read_questionnaires,
)


def when(*conditions, any_condition=False):
    return Applies(conditions=conditions, any_condition=any_condition)


SEEN = Question("seen", "Seen?", AnswerType.YES_NO, asked_of=AskedOf.REPORTER, prefill="fall.seen")
PLACE = Question("place", "Where?", AnswerType.CHOICE, (Choice("Bed", "B", "urn:places"), Choice("Chair")))
AIDS = Question(
    "aids", "Aids?", AnswerType.SEVERAL_CHOICES, (Choice("Frame"), Choice("Stick")), required=True
)
HEIGHT = Question("height", "Height?", AnswerType.NUMBER, unit="m", help="From the floor.")
COUNT = Question(
    "count", "Falls?", AnswerType.NUMBER, whole_number=True, applies=when(Condition("seen", value="No"))
)
DAY = Question("day", "Assessed on?", AnswerType.DATE, applies=when(Condition("place", value="Bed")))
WHY = Question(
    "height-help",
    "Why?",
    applies=when(
        Condition("height", Operator.MORE_THAN, "0.5"),
        Condition("count", Operator.AT_MOST, "0"),
        Condition("day", Operator.LESS_THAN, "2025-01-31"),
        Condition("aids", Operator.IS_NOT, "Frame"),
        Condition("seen", Operator.UNANSWERED),
        any_condition=True,
    ),
)
FALLS = QuestionSet(
    "falls",
    "Falls",
    description="For every fall.",
    applies=Applies(kinds=("incident",), harms=("mild",), terms=(TermCode("Safety target", "ST12"),)),
    groups=(
        Group("first", questions=(SEEN, PLACE, AIDS, HEIGHT)),
        Group("empty", "Not written yet"),
        Group("more", "More", (COUNT, DAY, WHY), when(Condition("place", Operator.ANSWERED))),
    ),
)
AFTER = QuestionSet(
    "after",
    "Afterwards",
    url="urn:sets:after",
    on_request=True,
    retired=True,
    applies=when(Condition("seen", value="No", set_key="falls")),
    groups=(
        Group(
            "g",
            questions=(Question("q", "Q?", applies=when(Condition("place", value="Bed", set_key="falls"))),),
        ),
    ),
)


def item(link_id, item_type, **parts):
    return {"linkId": link_id, "text": f"{link_id}?", "type": item_type, **parts}


def foreign(*items, **parts):
    return {
        "resourceType": "Questionnaire",
        "title": "Theirs",
        "status": "draft",
        "item": list(items),
        **parts,
    }


def read(resource):
    [loaded] = read_questionnaires(json.dumps(resource).encode())
    check_question_set(loaded.value)
    return loaded


def questions_of(resource):
    return {question.link_id: question for question in read(resource).value.questions()}


def test_sets_come_back_as_they_were():
    written = json.dumps(as_bundle([as_questionnaire(FALLS), as_questionnaire(AFTER)]))
    Bundle.model_validate_json(written)
    loaded = read_questionnaires(written.encode())
    assert [(each.value, each.remarks) for each in loaded] == [(FALLS, ()), (AFTER, ())]


def test_other_programs_are_given_fhirs_own_types_and_conditions():
    questionnaire = Questionnaire.model_validate_json(json.dumps(as_questionnaire(FALLS)))
    first, _, more = questionnaire.item
    assert [each.type for each in first.item] == ["boolean", "choice", "choice", "decimal"]
    assert (first.item[2].repeats, first.item[2].required) == (True, True)
    assert more.item[0].enableWhen[0].answerBoolean is False
    assert more.item[1].enableWhen[0].answerCoding.code == "B"
    assert more.item[2].enableBehavior == "any"


def test_answers_have_their_types_unless_they_were_redacted():
    values = {
        SEEN: ["No"],
        PLACE: ["Bed"],
        AIDS: ["Frame", "Stick"],
        HEIGHT: ["0.5"],
        COUNT: ["0"],
        DAY: ["[removed]"],
    }
    answers = [Answered(question, values[question]) for question in values]
    response = as_response(FALLS, answers, version=3, reference="E1", is_final=True)
    QuestionnaireResponse.model_validate_json(json.dumps(response))
    assert response["questionnaire"].endswith("/Questionnaire/falls|3")
    assert [each["answer"] for group in response["item"] for each in group["item"]] == [
        [{"valueBoolean": False}],
        [{"valueCoding": {"system": "urn:places", "code": "B", "display": "Bed"}}],
        [{"valueString": "Frame"}, {"valueString": "Stick"}],
        [{"valueDecimal": 0.5}],
        [{"valueInteger": 0}],
        [{"valueString": "[removed]"}],
    ]


CONCEPTS = [{"code": "l", "display": "Left"}, {"code": "r", "display": "Right"}]
COMPOSED = {
    "resourceType": "ValueSet",
    "id": "sides",
    "url": "urn:sides",
    "status": "active",
    "compose": {"include": [{"system": "urn:s", "concept": CONCEPTS}]},
}
EXPANDED = {"resourceType": "ValueSet", "id": "sides", "expansion": {"contains": [{"contains": CONCEPTS}]}}
IF_LEFT = [{"question": "side", "operator": "=", "answerCoding": {"system": "urn:s", "code": "l"}}]


@pytest.mark.parametrize("value_set", [COMPOSED, EXPANDED])
def test_a_contained_value_set_gives_the_choices_that_a_condition_names_by_code(value_set):
    side = item("side", "choice", answerValueSet="#sides")
    questions = questions_of(foreign(side, item("why", "text", enableWhen=IF_LEFT), contained=[value_set]))
    assert [choice.label for choice in questions["side"].choices] == ["Left", "Right"]
    assert questions["why"].applies == when(Condition("side", value="Left"))


def test_a_value_set_can_be_elsewhere_in_the_bundle():
    bundle = as_bundle([foreign(item("side", "choice", answerValueSet="urn:sides|2")), COMPOSED])
    assert len(questions_of(bundle)["side"].choices) == 2


def test_what_cannot_be_asked_as_it_stands_is_loaded_with_a_remark():
    side = item("side", "choice", answerValueSet="urn:elsewhere")
    loaded = read(foreign(side, item("why", "text", enableWhen=IF_LEFT), item("photo", "attachment")))
    assert [question.type for question in loaded.value.questions()] == [AnswerType.TEXT, AnswerType.TEXT]
    assert loaded.remarks == (
        "“side?” takes text, since the file does not list its choices.",
        "“why?” is asked without its condition, which cannot be tested here.",
        "“photo?” is left out, since it is hidden or takes a file.",
    )


def test_nested_groups_are_laid_out_in_order_and_keep_the_conditions_around_them():
    if_hurt = [{"question": "hurt", "operator": "=", "answerBoolean": True}]
    inner = item("inner", "group", item=[item("b", "string")])
    outer = item("outer", "group", enableWhen=if_hurt, item=[item("a", "date"), inner, item("c", "integer")])
    groups = read(foreign(item("hurt", "boolean"), outer)).value.groups
    assert [group.title for group in groups] == ["", "outer?", "outer?: inner?", "outer?"]
    assert {group.applies for group in groups[1:]} == {when(Condition("hurt", value="Yes"))}


def test_a_question_under_another_waits_for_its_answer():
    questions = questions_of(foreign(item("a", "string", item=[item("b", "string"), item("tip", "display")])))
    assert questions["b"].applies == when(Condition("a", Operator.ANSWERED))
    assert questions["a"].help == "tip?"


def test_another_makers_set_has_the_same_key_each_time_and_survives_a_round_trip():
    first = read(foreign(item("a", "string"), url="http://example.org/falls")).value
    assert read(foreign(item("b", "date"), url="http://example.org/falls")).value.key == first.key
    assert read(foreign(item("a", "string"), url="http://example.com/falls")).value.key != first.key
    assert read(as_questionnaire(first)).value == first


def nested(depth):
    innermost = item("q", "string")
    for level in range(depth):
        innermost = item(f"g{level}", "group", item=[innermost])
    return foreign(innermost)


BAD_FILES = {
    "not JSON at line 1": b"<Questionnaire/>",
    "saved as UTF-8": b'{"title": "\xe9"}',
    "over 10 MB": b" " * (MAX_FILE_BYTES + 1),
    "nested too deeply": b"[" * 100_000,
    "far too large": b"[1e999999999999999999999]",
    "nested more than 10 deep": nested(10),
    "must be a FHIR Questionnaire": {"resourceType": "Patient"},
    "holds no Questionnaire": as_bundle([COMPOSED]),
    "more than once": as_bundle([nested(1), nested(2)]),
    "has no questions": foreign(),
    r"item\[0\] needs a linkId": foreign({"type": "string"}),
    r"item\[0\].type is “slider”": foreign(item("a", "slider")),
    r"item\[0\].required must be true or false": foreign(item("a", "string", required="yes")),
    "cannot be stored": foreign(item("\ud800", "string")),
    "does not contain": foreign(item("a", "choice", answerValueSet="#gone")),
    "used 2 times": foreign(item("a", "string"), item("a", "date")),
    "must be a question that comes before it": foreign(item("why", "text", enableWhen=IF_LEFT)),
    "at most 500 questions": foreign(*[item(f"q{number}", "string") for number in range(1_100)]),
}


@pytest.mark.parametrize("problem", BAD_FILES)
def test_a_bad_file_is_refused_with_what_is_wrong(problem):
    file = BAD_FILES[problem]
    with pytest.raises(QuestionSetError, match=problem):
        read_questionnaires(file) if isinstance(file, bytes) else read(file)


def paths_in(part, path=()):
    names = range(len(part)) if isinstance(part, list) else part if isinstance(part, dict) else ()
    for name in names:
        yield (*path, name)
        yield from paths_in(part[name], (*path, name))


@pytest.mark.parametrize("wrong", [None, "", 7, [[]]])
def test_a_wrong_value_anywhere_is_refused_or_gives_a_set_that_can_be_saved_again(wrong):
    whole = as_questionnaire(FALLS)
    for *way, last in paths_in(whole):
        parent = damaged = copy.deepcopy(whole)
        for name in way:
            parent = parent[name]
        parent[last] = wrong
        value = None
        with suppress(QuestionSetError):
            value = read(damaged).value
        assert value is None or read(as_questionnaire(value)).value == value
