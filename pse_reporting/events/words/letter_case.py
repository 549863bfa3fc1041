"""Matching a word in any letter case. SQLite, and PostgreSQL in the C locale, know only ASCII's capitals."""

import re

from django.db.models import Q


def containing(word: str, fields: tuple[str, ...]) -> Q:
    """The rows that have the word in any of these fields. It reads every row."""
    lookup, sought = ("icontains", word) if word.isascii() else ("iregex", pattern_in_any_case(word))
    condition = Q()
    for field in fields:
        condition |= Q(**{f"{field}__{lookup}": sought})
    return condition


def pattern_in_any_case(word: str) -> str:
    pattern = ""
    for character in word:
        cases = cases_of(character)
        pattern += f"[{cases}]" if len(cases) > 1 else re.escape(character)
    return pattern


def cases_of(character: str) -> str:
    capital = character.upper()
    cases = {character, capital, character.lower(), capital.lower()}
    return "".join(sorted(case for case in cases if len(case) == 1))
