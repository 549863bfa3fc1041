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


def days_in(text):
    return [f"{phrase.since or ''}..{phrase.until or ''}" for phrase in find_date_phrases(text, A_WEDNESDAY)]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("between January and June 2025", "2025-01-01..2025-06-30"),
        ("between November and February 2025", "2024-11-01..2025-02-28"),
        ("between March 2024 and June 2025", "2024-03-01..2025-06-30"),
        ("between 2023 and 2024", "2023-01-01..2024-12-31"),
        ("between 1 and 15 March", "2026-03-01..2026-03-15"),
        ("from November 2024 to February", "2024-11-01..2025-02-28"),
        ("from the start of March to the end of April 2024", "2024-03-01..2024-04-30"),
        ("from March to now", "2026-03-01..2026-05-20"),
        ("in Sept 25", "2025-09-01..2025-09-30"),
        ("since Sept '25", "2025-09-01.."),
        ("from Jan-25 to Mar-25", "2025-01-01..2025-03-31"),
        ("on Sept 25, 2024", "2024-09-25..2024-09-25"),
        ("Jan-Mar 2025", "2025-01-01..2025-03-31"),
        ("1-15 March 2025", "2025-03-01..2025-03-15"),
        ("2023-2025", "2023-01-01..2025-12-31"),
        ("2024-2025", "2024-01-01..2025-12-31"),
        ("in March last year", "2025-03-01..2025-03-31"),
        ("in December of last year", "2025-12-01..2025-12-31"),
        ("in May", "2026-05-01..2026-05-31"),
        ("last May", "2025-05-01..2025-05-31"),
        ("last March", "2026-03-01..2026-03-31"),
        ("on March 3rd, 2025", "2025-03-03..2025-03-03"),
        ("on 2025-03-04", "2025-03-04..2025-03-04"),
        ("from 01/03/2026 to 30/04/2026", "2026-03-01..2026-04-30"),
        ("from 03/01/2026 to 04/30/2026", "2026-03-01..2026-04-30"),
        ("since last month", "2026-04-01.."),
        ("since Monday", "2026-05-18.."),
        ("since 25 May", "2025-05-25.."),
        ("since the start of the year", "2026-01-01.."),
        ("from 2025 onwards", "2025-01-01.."),
        ("from last week", "2026-05-11..2026-05-17"),
        ("after last year", "2026-01-01.."),
        ("before last month", "..2026-03-31"),
        ("up to the end of June 2025", "..2025-06-30"),
        ("in the last 6 weeks", "2026-04-09..2026-05-20"),
        ("over the last year", "2025-05-21..2026-05-20"),
        ("in the past fortnight", "2026-05-07..2026-05-20"),
        ("in the last 3 full months", "2026-02-01..2026-04-30"),
        ("the year before last", "2024-01-01..2024-12-31"),
        ("two months ago", "2026-03-01..2026-03-31"),
        ("last weekend", "2026-05-16..2026-05-17"),
        ("in the 12 months to June 2025", "2024-07-01..2025-06-30"),
        ("year to date", "2026-01-01..2026-05-20"),
        ("in Q3 2025", "2025-07-01..2025-09-30"),
        ("2025 Q3", "2025-07-01..2025-09-30"),
        ("in the last quarter of 2024", "2024-10-01..2024-12-31"),
        ("in the first half of last year", "2025-01-01..2025-06-30"),
        ("in the first three months of this year", "2026-01-01..2026-03-31"),
        ("last winter", "2025-12-01..2026-02-28"),
        ("in 2024/25", "2024-04-01..2025-03-31"),
        ("in FY24/25", "2024-04-01..2025-03-31"),
        ("in the 2024-25 financial year", "2024-04-01..2025-03-31"),
        ("last financial year", "2025-04-01..2026-03-31"),
        ("this financial year", "2026-04-01..2026-05-20"),
        ("in Q4 2024/25", "2025-01-01..2025-03-31"),
        ("in February 2024/25", "2025-02-01..2025-02-28"),
    ],
)
def test_all_the_words_of_a_range_are_one_phrase(text, days):
    assert days_in(text) == [days]
    assert find_date_phrases(text, A_WEDNESDAY)[0].span == (0, len(text))


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("March and April 2024", ["2024-03-01..2024-03-31", "2024-04-01..2024-04-30"]),
        ("March against March last year", ["2026-03-01..2026-03-31", "2025-03-01..2025-03-31"]),
        ("In 2024, how many in March?", ["2024-01-01..2024-12-31", "2024-03-01..2024-03-31"]),
        ("in 2025 than the year before", ["2025-01-01..2025-12-31", "2024-01-01..2024-12-31"]),
        ("this year v the same period last year", ["2026-01-01..2026-05-20", "2025-01-01..2025-05-20"]),
        ("the last 7 days and the previous 7 days", ["2026-05-14..2026-05-20", "2026-05-07..2026-05-13"]),
    ],
)
def test_one_phrase_is_read_in_the_light_of_another(text, days):
    assert days_in(text) == days


@pytest.mark.parametrize("text", ["what may help", "FY2026", "on 31/31/2026", "recently", "ward 12"])
def test_words_that_name_no_certain_days_are_left(text):
    assert days_in(text) == []


@pytest.mark.parametrize("text", ["in 2024/25", "on 01/03/2026", "in Q1", "last summer"])
def test_a_custom_that_differs_between_countries_is_stated(text):
    assert find_date_phrases(text, A_WEDNESDAY)[0].notes


def test_a_number_that_could_be_a_year_is_said_to_be_read_as_a_day():
    (phrase,) = find_date_phrases("since Sept 25", A_WEDNESDAY)
    assert phrase.since == date(2025, 9, 25)
    assert "is read as a day" in phrase.notes[0]
