from datetime import date

import pytest

from patterns.date_phrases import find_date_phrases

A_WEDNESDAY = date(2026, 5, 20)


@pytest.mark.parametrize(
    ("text", "since", "until"),
    [
        ("yesterday", date(2026, 5, 19), date(2026, 5, 19)),
        ("this week", date(2026, 5, 18), A_WEDNESDAY),
        ("last month", date(2026, 4, 1), date(2026, 4, 30)),
        ("last quarter", date(2026, 1, 1), date(2026, 3, 31)),
        ("the past two weeks", date(2026, 5, 7), A_WEDNESDAY),
        ("in 2024", date(2024, 1, 1), date(2024, 12, 31)),
        ("after Feb 2024", date(2024, 3, 1), None),
        ("before March", None, date(2026, 2, 28)),
        ("until 31st April", None, date(2026, 4, 30)),
    ],
)
def test_a_phrase_gives_its_days(text, since, until):
    (phrase,) = find_date_phrases(text, A_WEDNESDAY)
    assert phrase.since == since
    assert phrase.until == until
