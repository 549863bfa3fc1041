"""Names written in capitals, as wristbands and labels have them.

Wards write abbreviations and warnings in capitals too, so the capitals themselves are no sign of a name.
Each word is weighed by what else it could be.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from narrative.expressions import APOSTROPHE, one_of, one_word_of
from narrative.identifiers.kinds import Candidate, IdentifierKind
from narrative.identifiers.proper_names import (
    CAPITALISED_BUT_NO_NAME,
    DOES_AS_PEOPLE_DO,
    EPONYMS,
    GIVEN_AS_A_DRUG,
    LETTERED_THING,
    NAMES_A_THING,
    SOUNDS_MEDICAL,
    IsClinical,
)
from narrative.sentences import is_ordinary, is_proper
from narrative.words import everyday_words, name_words, word_hash, word_set
from ontology.text import fold

_CHARACTERS_BEFORE = 40
_SHORTEST_NAME = 3
_SHORTEST_SURE_NAME = 4
_LONGEST_USUAL_ACRONYM = 4
_LONGEST_ACRONYM = 6
_WORDS_IN_A_LABELLED_NAME = 2

_WORD = rf"[^\W\d_a-z][^\W\d_]{{0,30}}(?:(?:-|{APOSTROPHE}(?![sS]\b))[^\W\d_]{{1,30}}){{0,2}}\b(?!-?\d)"
_WORD_OR_INITIAL = re.compile(one_of(r"[A-Z]\.", _WORD))
_RUN = re.compile(rf"(?<![\w'\u2019-]){_WORD_OR_INITIAL.pattern}(?:,? {_WORD_OR_INITIAL.pattern}){{0,30}}")
_IN_CAPITALS = re.compile(r"[A-Z]{2}")
_PREFIX_OF_A_SURNAME = re.compile(rf"\A(?:o{APOSTROPHE}|d{APOSTROPHE}|mc)")

# An acronym such as DNACPR or SBAR cannot be said as it is spelt.
_ONSET = one_word_of("[bcdfgkpt][lr] [cdgkprstwz]h s[cklmnptwz] sch str chr [dkt]w ll ng nk mb [^aeiouy]")
_CAN_BE_SAID = re.compile(rf"{_ONSET}?(?:[aeiouy]+[^aeiouy]{{1,4}})*[aeiouy]+[^aeiouy]{{0,3}}")
_ENDS_AS_NO_NAME_DOES = re.compile(
    one_word_of("tic xic mic nic ive ous tion sion ised ized ated cted ing ial ular ical tral ally less tory")
    + r"\Z"
)
_GREEK_LETTERS = word_set("alpha beta gamma delta")  # The corpus has these as names.

_SOMEONE = one_word_of(
    """patient pt resident baby daughter son wife husband mother father partner nurse sister doctor dr mr mrs
    ms miss named? surname"""
)
_BEARS_A_NAME = one_word_of(r"(?:wrist|name|arm)?band bracelet label sticker")
_INTRODUCES_A_PERSON = re.compile(
    one_of(
        rf"\b{_SOMEONE}(?: (?:is|was|called))?",
        rf"\b{_BEARS_A_NAME} (?:said|says|read|reads|showed|for)",
        r"\b(?:labell?ed(?: as| for)?|belong(?:ed|s|ing) to|meant for|signed by|sp(?:oke|eak) (?:to|with))",
    )
    + r"[:,.]? [\"'(\u2018\u201c]?\Z",
    re.IGNORECASE,
)
_PATIENTS_OWN = one_word_of("bloods? samples? specimens? results? notes chart request form meds tablets")
_IS_FOR_SOMEONE = re.compile(rf"\b{_PATIENTS_OWN} (?:for|from|of) \Z", re.IGNORECASE)
_OWNS_SOMETHING = re.compile(rf"{APOSTROPHE}[sS]\b")


class _Likeness(Enum):
    """How much a word is like a name."""

    SURE = auto()  # WILSON
    UNKNOWN = auto()  # OKAFOR, but also a brand that no list has
    POSSIBLE = auto()  # ANN, GREEN, FOLEY and TED, which are short or are something else too
    INITIAL = auto()
    NONE = auto()


@dataclass(frozen=True)
class _Word:
    text: str
    start: int
    end: int
    likeness: _Likeness


def names_in_capitals(text: str, is_clinical: IsClinical) -> Iterator[Candidate]:
    """Take a text and a test for clinical words, and yield the kind and span of each name in capitals."""
    for run in _RUN.finditer(text):
        if not _IN_CAPITALS.search(run[0]):
            continue
        words = [
            _Word(word[0], word.start(), word.end(), _likeness(word[0], is_clinical))
            for word in _WORD_OR_INITIAL.finditer(text, *run.span())
        ]
        if _is_a_first_name_and_a_plain_word(words, is_clinical):
            yield IdentifierKind.NAME, run.span()
        for could_be_a_name, neighbours in groupby(words, lambda word: word.likeness != _Likeness.NONE):
            name = list(neighbours)
            if could_be_a_name and _is_a_name(text, name):
                yield IdentifierKind.NAME, (name[0].start, name[-1].end)


def is_like_a_name(word: str, is_clinical: IsClinical) -> bool:
    """Take a word and a test for clinical words, and return whether it can hardly be anything else."""
    return _likeness(word, is_clinical) in (_Likeness.SURE, _Likeness.UNKNOWN)


def _is_a_first_name_and_a_plain_word(words: list[_Word], is_clinical: IsClinical) -> bool:
    """Where only two words are in capitals, as in JOHN STEEL, they belong together."""
    match words:
        case [first, second] if first.likeness == _Likeness.SURE and second.start == first.end + 1:
            is_plain = is_ordinary(second.text) and not is_clinical(second.text)
            return is_plain and first.text.isupper() and second.text.isupper()
    return False


def _likeness(word: str, is_clinical: IsClinical) -> _Likeness:
    if len(word.removesuffix(".")) == 1:
        return _Likeness.INITIAL if word.endswith(".") else _Likeness.NONE
    if "-" in word and not is_clinical(word):
        return _likeness_of_parts(word, is_clinical)

    plain = _PREFIX_OF_A_SURNAME.sub("", fold(word))
    if plain in name_words() or plain in EPONYMS:
        return _Likeness.POSSIBLE
    can_be_said = bool(_CAN_BE_SAID.fullmatch(plain))
    if plain in _GREEK_LETTERS or (not can_be_said and len(plain) <= _LONGEST_USUAL_ACRONYM):
        return _Likeness.NONE
    if is_proper(plain):
        return _likeness_of_a_known_name(plain, is_clinical)
    if is_clinical(word) or _is_ordinary_or_medical(plain):
        return _Likeness.NONE
    if not can_be_said:
        return _Likeness.POSSIBLE if len(plain) > _LONGEST_ACRONYM else _Likeness.NONE
    return _Likeness.UNKNOWN if len(plain) > _LONGEST_USUAL_ACRONYM else _Likeness.POSSIBLE


def _likeness_of_parts(word: str, is_clinical: IsClinical) -> _Likeness:
    """A double-barrelled name is as sure as its surer half."""
    parts = {_likeness(part, is_clinical) for part in word.split("-")}
    if _Likeness.NONE in parts:
        return _Likeness.NONE
    return next(likeness for likeness in _Likeness if likeness in parts)


def _likeness_of_a_known_name(word: str, is_clinical: IsClinical) -> _Likeness:
    if CAPITALISED_BUT_NO_NAME.fullmatch(word):
        # The endings of nationalities are also those of BRIAN and GILLIAN.
        return _Likeness.POSSIBLE if word.endswith("ian") else _Likeness.NONE
    if len(word) < _SHORTEST_SURE_NAME or is_clinical(word.upper()):
        return _Likeness.POSSIBLE
    return _Likeness.SURE


def _is_ordinary_or_medical(word: str) -> bool:
    if is_ordinary(word) or word_hash(word) in everyday_words() or CAPITALISED_BUT_NO_NAME.fullmatch(word):
        return True
    return bool(SOUNDS_MEDICAL.search(word) or _ENDS_AS_NO_NAME_DOES.search(word))


def _is_a_name(text: str, words: list[_Word]) -> bool:
    """The first rule that fits decides."""
    start = words[0].start
    end = words[-1].end
    if not _IN_CAPITALS.search(text, start, end) or LETTERED_THING.match(text, start):
        return False
    is_introduced = bool(_INTRODUCES_A_PERSON.search(text, max(start - _CHARACTERS_BEFORE, 0), start))
    is_a_thing = NAMES_A_THING.match(text, end + 1) or GIVEN_AS_A_DRUG.match(text, end)
    likenesses = [word.likeness for word in words]
    has_several_words = len(words) > 1
    if _Likeness.SURE in likenesses:
        return has_several_words or is_introduced or not is_a_thing
    if is_a_thing and not is_introduced:
        return False

    is_a_person = is_introduced or DOES_AS_PEOPLE_DO.match(text, end) or _OWNS_SOMETHING.match(text, end)
    is_one_phrase = has_several_words and "," not in text[start:end]
    if _Likeness.UNKNOWN in likenesses:
        return bool(is_a_person) or is_one_phrase or _is_surname_first(text, words)
    # What is left could all be something else, so it needs two signs.
    has_a_likely_name = any(_is_mostly_a_name(word.text) for word in words)
    if not is_one_phrase:
        return bool(is_a_person) and has_a_likely_name and end - start >= _SHORTEST_SURE_NAME
    are_all_names = all(_is_mostly_a_name(word.text) or word.text.lower() in name_words() for word in words)
    return is_introduced or (has_a_likely_name and are_all_names)


def _is_surname_first(text: str, words: list[_Word]) -> bool:
    """PATEL, RAJ could be a list of two brands, unless one is a known name or something is "for" them."""
    if len(words) != _WORDS_IN_A_LABELLED_NAME:
        return False
    start = words[0].start
    is_for_them = _IS_FOR_SOMEONE.search(text, max(start - _CHARACTERS_BEFORE, 0), start)
    return bool(is_for_them) or any(_is_mostly_a_name(word.text) for word in words)


def _is_mostly_a_name(word: str) -> bool:
    return is_proper(word) and len(word) >= _SHORTEST_NAME and word.lower() not in EPONYMS
