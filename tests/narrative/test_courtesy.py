"""A bare thank-you, and what only looks like one."""

import pytest

from narrative.courtesy import is_only_thanks


@pytest.mark.parametrize(
    "text",
    [
        "Thank you",
        "thanks!",
        "Many thanks for letting me know.",
        "OK, that's great - thank you so much 🙏",
        "Thanks,\nI really appreciate it",
    ],
)
def test_these_are_only_thanks(text):
    assert is_only_thanks(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "OK",
        "No thanks",
        "Thanks?",
        "Thanks for nothing",
        "Thanks, but it happened again",
        "Thank you. She died.",
        "Thanks. 2",
        "Thanks 😡",
        "Thanks. Она умерла",
        "thanks " * 100,
    ],
)
def test_anything_else_might_be_news(text):
    assert not is_only_thanks(text)
