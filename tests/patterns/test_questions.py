import pytest

from patterns.questions import parse_intent


@pytest.mark.parametrize(
    ("text", "asks", "by"),
    [
        ("What goes with falls?", "goes_with", None),
        ("why do patients fall", "goes_with", None),
        ("What helped falls at night and in theatres?", "tried", None),
        ("How many falls caused harm?", "events", None),
        ("Show medication-related incidents", "events", None),
        ("Are falls falling?", "trend", None),
        ("What is the fall rate?", "rate", None),
        ("What share of falls caused harm?", "share", None),
        ("Are there more falls than ulcers?", "comparison", None),
        ("How many were worse than moderate harm?", "events", None),
        ("Which ward has the most falls?", "breakdown", "unit"),
        ("What are the commonest causes of falls?", "breakdown", "factor"),
        ("Falls by month", "breakdown", "month"),
    ],
)
def test_a_question_says_what_it_asks(text, asks, by):
    intent = parse_intent(text)
    assert intent.asks == asks
    assert intent.by == by


def test_a_patient_who_falls_is_no_falling_number():
    assert parse_intent("Did a patient fall?") is None


def test_a_question_of_another_kind_is_not_parsed():
    assert parse_intent("Is the canteen open?") is None
