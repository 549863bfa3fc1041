"""Identifiers that have a fixed form, such as dates, record numbers and "I was the only nurse"."""

import re
from collections.abc import Iterator

from narrative.expressions import APOSTROPHE, one_of, one_word_of
from narrative.identifiers.kinds import Candidate, IdentifierKind


def _any_form(*forms: str) -> re.Pattern[str]:
    return re.compile(one_of(*forms), re.IGNORECASE)


def _in_this_case(form: str) -> str:
    """All else in this module ignores case."""
    return f"(?-i:{form})"


# An amount is neither a date nor a record number.
_UNIT = one_word_of(
    """mg mcg micrograms? g kg ml l units? iu mmol mmhg mm cm % tablets? hours? mins? minutes days? weeks?
    copies cells"""
)
_NOT_AN_AMOUNT = rf"(?!\s?{_UNIT}\b)"

_EMAIL_ADDRESS = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_WEB_ADDRESS = r"\b(?:https?://|www\.)\S*\w"
_IP_ADDRESS = r"\b\d{1,3}(?:\.\d{1,3}){3}\b"

# Health and social security numbers are grouped like this too, so it need not be a real phone number.
_THREE_GROUPS = r"(?<![\w.])\(?\d{2,5}(?:\) ?|[ .]| ?- ?)\d{2,4}(?:[ .]| ?- ?)\d{3,4}\b"
_EXTENSION = r"\b(?:ext|extension|bleep|pager)\.? ?\d{3,5}\b"

# "May" needs its capital, since it is also a verb.
_MONTH_NAME = one_word_of(
    """Jan(?:uary)? Feb(?:ruary)? Mar(?:ch)? Apr(?:il)? (?-i:May|MAY) June? July? Aug(?:ust)?
    Sep(?:t(?:ember)?)? Oct(?:ober)? Nov(?:ember)? Dec(?:ember)?"""
)
MONTH = rf"{_MONTH_NAME}\b(?:\.(?= ?\d))?"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?\b"
_YEAR = rf"(?:(?:19|20)\d\d|{APOSTROPHE}\d\d)\b"
_SHORT_YEAR = r"\d\d\b(?![:.]\d)"
_DATES = (
    rf"{_DAY}(?: of|-)? ?{MONTH}(?:,?[ -](?:{_YEAR}|{_SHORT_YEAR}))?",  # 3rd of March 2025
    rf"{MONTH} {_DAY}{_NOT_AN_AMOUNT}(?:,? {_YEAR})?",  # March 3, 2025
    rf"{MONTH},?(?: of)? {_YEAR}",  # March 2025
    r"\d{1,2}(?P<separator>[/.-])\d{1,2}(?P=separator)(?:\d{4}|\d\d)\b",  # 3/3/25
    r"\d{4}-\d\d-\d\d\b",  # 2025-03-03
    r"(?<=\bon )[0-3]?\d/[0-3]?\d\b",  # on 3/3
    r"[01]?\d/(?:19|20)\d\d\b",  # 03/2025
    f"(?:last|this) {MONTH}",
)

# Only an age of 90 or more is rare enough to point to someone.
_ONE_TO_NINE = one_word_of("one two three four five six seven eight nine")
_GREAT_AGE = one_of(r"9\d", r"1[01]\d", rf"ninety(?:[ -]{_ONE_TO_NINE})?")
_YEARS_OLD = r"[ -]?" + one_of(r"years?[ -]old", "years of age", r"y\.?o\b", "y/o", r"yrs?\b", r"y\b")
_SEX = _in_this_case(r"/?[MF]\b")
_BIRTHDAY = r"(?:st|nd|rd|th) birthday"
_AGE_LABEL = r"age[ds]?(?: of| is| was| \(years\))? ?[:=-]? ?"
_SOMEONE = one_word_of("s?he patient pt resident lady gentleman man woman male female mother father who")
_SOMEONE_IS = rf"{_SOMEONE}(?: is| was|{APOSTROPHE}s| turned|,)(?: now| nearly| only)? "
_ENDS_ITS_PHRASE = r"(?=[,.;)](?!\d)| and\b| with\b| years\b|\s*\Z)"
_LABEL_OF_A_SEX = one_of("(?:fe)?male,? ", _in_this_case("[MF]/"))
_AGES = (
    rf"\b(?P<identifier>{_GREAT_AGE})(?={_YEARS_OLD}|{_SEX}|{_BIRTHDAY})",
    rf"\b{_AGE_LABEL}(?P<identifier>{_GREAT_AGE})\b{_NOT_AN_AMOUNT}(?! months)",
    rf"\b{_SOMEONE_IS}(?P<identifier>{_GREAT_AGE}){_ENDS_ITS_PHRASE}",
    rf"\b{_SOMEONE} \((?P<identifier>{_GREAT_AGE})\)",
    rf"\b{_LABEL_OF_A_SEX}(?P<identifier>{_GREAT_AGE})\b(?![%/]|\.\d){_NOT_AN_AMOUNT}",
    r"\bin (?:his|her|their) (?:early |mid[ -]|late )?(?P<identifier>90'?s|nineties)\b",
)

_LETTERS_BEFORE = r"(?:[a-z]{1,5}-?){0,2}"
_FIVE_OR_MORE_DIGITS = r"(?:\d[\d-]{0,12})?\d{5}"
_REST_OF_CODE = r"(?:-?\w){0,20}\b"
_LONG_NUMBER = rf"(?<![\w.,-])#?{_LETTERS_BEFORE}{_FIVE_OR_MORE_DIGITS}{_REST_OF_CODE}{_NOT_AN_AMOUNT}"
_PREFIXED_NUMBER = r"\b" + _in_this_case("[A-Z]{2,5}") + r"-\d{4}" + _REST_OF_CODE
_AFTER_A_LABEL = one_of(r"(?<=\bMRN)", r"(?<=\bID)", r"(?<=\bnumber)", r"(?<=\bno\.)")
_LABELLED_NUMBER = _AFTER_A_LABEL + r"[:#]? ?#?(?P<identifier>[a-z-]{0,6}\d[\w-]{3,20})"

_NUMBERED_WARD = r"\bward \d{1,2}[a-z]?\b"
# The states that are also clinical abbreviations, such as MI and OR, are left out.
_US_STATE = one_word_of("AK AZ CA CO FL GA IL KY MA MN NC NJ NV NY OH TN TX VA WA WI")
_STATE_AFTER_A_TOWN = rf"(?<=[a-z], ){_US_STATE}\b(?=[.,?]| on\b)"

_NO_SURNAME = one_word_of("on in to was is and who said came had has did for at the of")
_TITLED_NAME = rf"\b(?:mr|mrs|mx|dr)\.? (?!{_NO_SURNAME}\b)" + r"[^\W\d_][\w'\u2019-]{1,30}"

# Where a pattern has a group named "identifier", only that part of its match is one.
_PATTERNS = (
    (IdentifierKind.CONTACT, _any_form(_EMAIL_ADDRESS, _WEB_ADDRESS, _IP_ADDRESS)),
    (IdentifierKind.CONTACT, _any_form(_THREE_GROUPS, _EXTENSION)),
    (IdentifierKind.DATE, _any_form(r"\b" + one_of(*_DATES))),
    *((IdentifierKind.AGE, _any_form(age)) for age in _AGES),
    (IdentifierKind.NUMBER, _any_form(_LONG_NUMBER, _PREFIXED_NUMBER)),
    (IdentifierKind.NUMBER, _any_form(_LABELLED_NUMBER)),
    (IdentifierKind.PLACE, _any_form(_NUMBERED_WARD)),
    (IdentifierKind.PLACE, _any_form(_in_this_case(_STATE_AFTER_A_TOWN))),
    (IdentifierKind.NAME, _any_form(_TITLED_NAME)),
)

_POST = one_of(
    "in charge",
    "on call",
    "on duty",
    one_word_of("coordinator manager sister nurse doctor registrar consultant pharmacist midwife"),
    one_word_of("porter student one"),
)
_THE_ONE_IN_A_POST = r"the (?:only |night |day |new )*(?:\w+ ){0,2}?" + _POST
_A_NEWCOMER = r"an? (?:new|student|newly qualified|agency|bank|locum|trainee)(?: \w+)?"
_SELF_DESCRIPTION = one_of(
    "my name is",
    f"(?:I(?: am|{APOSTROPHE}m| was)|as) {one_of(_THE_ONE_IN_A_POST, _A_NEWCOMER)}",
    r"my (?:first|second|last|\w+th) (?:shift|day|night|week)",
    r"my (?:own )?(?:mentor|supervisor|manager|pregnancy|patient in (?:bed|room) \w+)",
    r"as (?:charge|senior|night|duty) \w+",
    r"only \w+ on (?:shift|duty|nights)(?= was me)",
)
_ABOUT_ONESELF = _any_form(rf"\b{_SELF_DESCRIPTION}\b")


def fixed_forms(text: str) -> Iterator[Candidate]:
    """Take a text, and yield the kind and span of each contact, date, great age, number and the like."""
    for kind, pattern in _PATTERNS:
        group = pattern.groupindex.get("identifier", 0)
        for match in pattern.finditer(text):
            yield kind, match.span(group)


def self_descriptions(text: str) -> Iterator[Candidate]:
    """Take a text, and yield the kind and span of each phrase that could give its writer away."""
    for match in _ABOUT_ONESELF.finditer(text):
        yield IdentifierKind.SELF, match.span()
