"""Phone numbers, however their digits are grouped. `phonenumbers` knows what each country's can be."""

import re
from collections.abc import Iterator

import phonenumbers

from narrative.expressions import one_word_of
from narrative.identifiers.kinds import Candidate, IdentifierKind

# A number with no country code is tried in each of these. Between them they have most countries' lengths.
_REGIONS = ("GB", "US", "AU", "IE", "NZ", "FR", "ES", "IN")
_FEWEST_DIGITS = 7
_FEWEST_DIGITS_UNANNOUNCED = 9
_GROUPS_IN_A_USUAL_FORMAT = (2, 3, 4)
_CHARACTERS_BEFORE = 30

_GROUP = r"(?:\(\+?\d{1,5}\)|\d{1,12}(?!\d))"
_NEXT_GROUP = rf"(?:[ .]| ?- ?|(?<=\))|(?=\()){_GROUP}"
_GROUPS = re.compile(rf"(?<![\w+])(?<!\d[.:/-])(?:\+ ?)?{_GROUP}(?:{_NEXT_GROUP}){{0,7}}")
_DIGITS = re.compile(r"\d+")
_TRUNK_PREFIX = re.compile(r"\(?0\d")
_STARTS_WITH_A_DATE = re.compile(r"(?:\d\d?([.-])\d\d?\1(?:\d\d){1,2}|\d{4}-\d\d-\d\d)(?: |\Z)")
_CALLING = one_word_of("(?:tele)?phoned? tel mobile mob cell fax ring rang call(?:ed)? dial(?:l?ed)? contact")
_ANNOUNCES_A_NUMBER = re.compile(
    rf"\b{_CALLING}\b(?: (?:her|him|them|me|us|number|no|is|was|on|at)\b)*[.:]* ?\Z", re.IGNORECASE
)


def phone_numbers(text: str) -> Iterator[Candidate]:
    """Take a text, and yield the kind and span of each phone number."""
    position = 0
    while groups := _GROUPS.search(text, position):
        start = groups.start()
        is_announced = bool(_ANNOUNCES_A_NUMBER.search(text, max(start - _CHARACTERS_BEFORE, 0), start))
        number = _number_opening(groups[0], is_announced=is_announced)
        if number:
            yield IdentifierKind.CONTACT, (start, start + len(number))
        position = start + max(len(number), 1)


def _number_opening(groups: str, *, is_announced: bool) -> str:
    """The phone number that these groups of digits begin with, or "". A count or a time may follow it."""
    if _STARTS_WITH_A_DATE.match(groups):
        return ""
    is_international = "+" in groups
    if not (is_international or is_announced or _TRUNK_PREFIX.match(groups)):
        return groups if _is_grouped_as_a_country_does(groups) else ""

    fewest_digits = _FEWEST_DIGITS if is_international or is_announced else _FEWEST_DIGITS_UNANNOUNCED
    openings = [groups[: digits.end()] for digits in _DIGITS.finditer(groups)]
    longest_first = [opening for opening in reversed(openings) if _digit_count(opening) >= fewest_digits]
    longest_possible = ""
    for opening in longest_first:
        possible = list(filter(phonenumbers.is_possible_number, _readings(opening)))
        if any(phonenumbers.is_valid_number(number) for number in possible):
            return opening
        if possible and not longest_possible:
            longest_possible = opening
    return longest_possible


def _is_grouped_as_a_country_does(groups: str) -> bool:
    """With no other sign, only the grouping tells a phone number from a row of observations."""
    written = _DIGITS.findall(groups)
    if _digit_count(groups) < _FEWEST_DIGITS_UNANNOUNCED or len(written) not in _GROUPS_IN_A_USUAL_FORMAT:
        return False
    for number in filter(phonenumbers.is_valid_number, _readings(groups)):
        formatted = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
        usual = _DIGITS.findall(formatted)
        _, *without_country_code = usual
        if written in (usual, without_country_code):
            return True
    return False


def _readings(written: str) -> Iterator[phonenumbers.PhoneNumber]:
    for region in _REGIONS:
        try:
            yield phonenumbers.parse(written, region)
        except phonenumbers.NumberParseException:
            continue


def _digit_count(written: str) -> int:
    return sum(character.isdigit() for character in written)
