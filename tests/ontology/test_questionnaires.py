"""Typed answers, and the rules for when a question is asked."""

import pytest

from ontology.questionnaires import (
    AnswerError,
    AnswerType,
    Applies,
    Choice,
    Condition,
    Facts,
    Group,
    Operator,
    Question,
    QuestionSet,
    QuestionSetError,
    check_question_set,
    parse_answers,
    questions_that_apply,
)

NUMBER = Question("a", "How many?", AnswerType.NUMBER)
DATE = Question("a", "When?", AnswerType.DATE)
YES_NO = Question("a", "Was it?", AnswerType.YES_NO)
ONE = Question("a", "Which?", AnswerType.CHOICE, (Choice("Red"), Choice("Blue")))
SEVERAL = Question("a", "Which?", AnswerType.SEVERAL_CHOICES, ONE.choices)


def set_of(*questions, key="set", **details):
    return QuestionSet(key, key.title(), (Group("group", questions=questions),), **details)


def when(*condition, **options):
    return Applies(conditions=(Condition(*condition, **options),))


@pytest.mark.parametrize(
    ("question", "typed", "stored"),
    [
        (NUMBER, ["100"], ["100"]),
        (NUMBER, [" +0.50 "], ["0.5"]),
        (NUMBER, ["-0"], ["0"]),
        (DATE, ["2025-03-31"], ["2025-03-31"]),
        (YES_NO, ["true"], ["Yes"]),
        (ONE, ["blue", ""], ["Blue"]),
        (SEVERAL, ["Blue", "red", "Blue"], ["Red", "Blue"]),
        (ONE, [" "], []),
    ],
)
def test_an_answer_is_stored_in_one_form(question, typed, stored):
    assert parse_answers(question, typed) == stored


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        (NUMBER, ["1,5"]),
        (NUMBER, ["NaN"]),
        (NUMBER, ["1e9"]),
        (Question("a", "How many?", AnswerType.NUMBER, whole_number=True), ["1.5"]),
        (DATE, ["2025-02-30"]),
        (YES_NO, ["perhaps"]),
        (ONE, ["Green"]),
        (ONE, ["Red", "Blue"]),
        (Question("a", "What?"), ["x" * 501]),
    ],
)
def test_a_bad_answer_is_refused_by_its_questions_wording(question, typed):
    with pytest.raises(AnswerError, match=question.text[:-1]):
        parse_answers(question, typed)


@pytest.mark.parametrize(
    ("first", "operator", "value", "given", "is_asked"),
    [
        (NUMBER, Operator.MORE_THAN, "9", ["10"], True),
        (NUMBER, Operator.AT_MOST, "9", ["10"], False),
        (NUMBER, Operator.AT_MOST, "9", ["[removed]"], False),
        (DATE, Operator.LESS_THAN, "2025-01-01", ["2024-12-31"], True),
        (SEVERAL, Operator.IS, "Blue", ["Red", "Blue"], True),
        (ONE, Operator.IS_NOT, "Blue", ["Red"], True),
        (ONE, Operator.IS_NOT, "Blue", [], False),
        (ONE, Operator.ANSWERED, "", ["Red"], True),
        (ONE, Operator.UNANSWERED, "", [], True),
    ],
)
def test_a_question_follows_an_earlier_answer(first, operator, value, given, is_asked):
    sets = [set_of(first, Question("b", "Why?", applies=when("a", operator, value)))]
    asked = questions_that_apply(sets, Facts(answers={("set", "a"): given}))
    assert (("set", "b") in asked) == is_asked


def test_the_answer_to_a_question_that_is_not_asked_brings_up_nothing():
    second = Question("b", "Sure?", AnswerType.YES_NO, applies=when("a", value="Yes"))
    third = Question("c", "Why?", applies=when("b", value="Yes"))
    facts = Facts(answers={("set", "a"): ["No"], ("set", "b"): ["Yes"]})
    assert list(questions_that_apply([set_of(YES_NO, second, third)], facts)) == [("set", "a")]


def test_a_set_can_follow_an_answer_in_one_that_was_made_later():
    follower = set_of(NUMBER, key="follower", applies=when("a", value="Yes", set_key="set"))
    asked = questions_that_apply([follower, set_of(YES_NO)], Facts(answers={("set", "a"): ["Yes"]}))
    assert list(asked) == [("set", "a"), ("follower", "a")]


def test_two_sets_cannot_wait_for_each_other():
    follower = set_of(YES_NO, key="follower", applies=when("a", value="Yes", set_key="set"))
    with pytest.raises(QuestionSetError, match="each wait"):
        check_question_set(set_of(YES_NO, applies=when("a", value="Yes", set_key="follower")), [follower])


def test_a_question_that_another_set_waits_for_cannot_be_removed():
    follower = set_of(YES_NO, key="follower", applies=when("a", value="Yes", set_key="set"))
    with pytest.raises(QuestionSetError, match="“Follower” relies on this one"):
        check_question_set(set_of(), [follower])
