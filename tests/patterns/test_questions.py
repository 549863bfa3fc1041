from datetime import date

import pytest

from patterns.questions import parse_intent

TODAY = date(2026, 5, 20)


@pytest.mark.parametrize(
    ("text", "asks", "since", "until"),
    [
        ("What goes with falls last year?", "goes_with", "2025-01-01", "2025-12-31"),
        ("why do patients fall, in the last 3 months", "goes_with", "2026-02-21", "2026-05-20"),
        ("How many since 15 March?", "events", "2026-03-15", "None"),
        ("What have we tried since September?", "tried", "2025-09-01", "None"),
        ("How many falls between March 2024 and June 2025?", "events", "2024-03-01", "2025-06-30"),
        ("What helped falls at night and in theatres?", "tried", "None", "None"),
    ],
)
def test_a_question_is_parsed_with_its_dates(text, asks, since, until):
    intent = parse_intent(text, TODAY)
    assert intent.asks == asks
    assert str(intent.since) == since
    assert str(intent.until) == until


def test_a_description_is_no_question():
    assert parse_intent("Patient tried to stand, which caused a fall", TODAY) is None


def test_a_question_of_another_kind_is_not_parsed():
    assert parse_intent("Is the canteen open?", TODAY) is None
