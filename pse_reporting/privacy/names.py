"""Finding a name or a number in text, however it is spelt there, and each of its parts."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from narrative.sentences import is_ordinary
from pse_reporting import declare

MARK = declare.REMOVED

# Scripts in which nothing marks the end of a word: Thai, Lao, Burmese, Khmer, Korean, Japanese and Chinese.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3005\u3040-\u30fa\u30fc-\u30ff"
    "\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
)
_SPACED_LETTER = rf"[^\W\d_{_UNSPACED}]"
_BETWEEN_DIGITS = r"[\s./-]?"
_BETWEEN_WORDS = r"[\W_]{0,4}"
_NUMBER = rf"\d(?:{_BETWEEN_DIGITS}\d)*"
_INDIC_CHARACTER = r"[\u0900-\u0dff]"  # their vowel signs do not count as letters
_SPACED_WORD = rf"(?:{_SPACED_LETTER}|{_INDIC_CHARACTER}|'\b)+"
_WORD = re.compile(rf"{_NUMBER}|[{_UNSPACED}]+|{_SPACED_WORD}")
_NOTHING = "(?!)"  # a pattern that never matches
_EMAIL = re.compile(r"(?<![a-z\d._%+'-])([a-z\d._%+'-]{1,64})@[a-z\d-]+(?:\.[a-z\d-]+)+")
_KANJI_NAME = re.compile("[\u3005\u3400-\u9fff]{3,6}")
_HONORIFIC = re.compile(rf"(?<=[{_UNSPACED}])(?:さん|さま|くん|ちゃん|様|氏|君|殿|先生|女士|小姐|님|씨)$")
# They stand beside a name or a number, and identify no one.
_TITLES = frozenset(
    {"mr", "mrs", "ms", "miss", "mx", "dr", "doctor", "prof", "professor", "sir", "dame", "rev"}
    | {"nurse", "sister", "matron", "sr", "rn", "sn", "hca", "patient", "pt", "baby"}
    | {"mrn", "nhs", "id", "no", "number", "dob"}
)
_FEWEST_DIGITS_A_PART = 4
_FEWEST_LETTERS_IN_AN_ADDRESS = 2


@dataclass(frozen=True)
class Match:
    start: int
    end: int
    sought: str  # the name or the part of it, as it was typed
    parts: frozenset[str]  # the folded words of the name that it has
    is_whole: bool
    is_distinctive: bool  # unlikely to be anything else, in any text
    is_likely: bool  # distinctive, or written as a name is


@dataclass(frozen=True)
class _Sought:
    """A whole name or one part of it, with the patterns that find it in folded text."""

    typed: str
    parts: frozenset[str]
    anywhere: re.Pattern[str]
    as_a_word: re.Pattern[str]
    is_whole: bool
    is_distinctive: bool

    def match(self, span: tuple[int, int], *, is_likely: bool) -> Match:
        start, end = span
        return Match(
            start=start,
            end=end,
            sought=self.typed,
            parts=self.parts,
            is_whole=self.is_whole,
            is_distinctive=is_likely and self.is_distinctive,
            is_likely=is_likely,
        )

    def is_likely_in(self, local_part: str) -> bool:
        """For the part of an email address before the @: as in "mhill" and "hill2", but not "planning"."""
        if len(self.parts) > 1:
            return True
        spelling = self.anywhere.pattern
        at_an_end = re.compile(rf"^(?:{spelling})|(?:{spelling})\d*$")
        return any(at_an_end.search(piece) for piece in re.split(r"[._%+-]", local_part))


class _Folding(dict[int, str]):
    """A table for `str.translate` that drops letter case, accents and width."""

    def __missing__(self, code: int) -> str:
        decomposed = unicodedata.normalize("NFKD", chr(code))
        unaccented = "".join(character for character in decomposed if not unicodedata.combining(character))
        self[code] = unaccented.casefold()
        return self[code]


# It starts with the curly apostrophe, three kinds of hyphen and the soft hyphen.
_FOLDING = _Folding(str.maketrans({"\u2019": "'", "\u2010": "-", "\u2011": "-", "\u2013": "-", "\u00ad": ""}))


class Names:
    """The names and numbers that an officer looks for."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._sought: list[_Sought] = []
        for phrase in phrases:
            self._sought += _whole_and_parts(phrase)
        # One quick pattern rules out most texts.
        self._any = _any_of(self._sought)
        self._any_whole = _any_of(sought for sought in self._sought if sought.is_whole)

    def is_in(self, text: str) -> bool:
        return bool(self.find(text))

    def is_likely_in(self, text: str) -> bool:
        return any(match.is_likely for match in self.find(text))

    def is_whole_in(self, text: str) -> bool:
        """A part may be in every other report, so the whole is sought first."""
        if not self._any_whole.search(text.translate(_FOLDING)):
            return False
        return any(match.is_likely and match.is_whole for match in self.find(text))

    def find(self, text: str) -> list[Match]:
        """In order, and none overlapping: a whole name or an email address wins over its parts."""
        folded = text.translate(_FOLDING)
        if not self._any.search(folded):
            return []
        origins = _origins(text)
        found = [*self._in_addresses(folded), *self._as_words(text, folded, origins)]
        found.sort(key=lambda match: (match.start, -match.end))
        matches: list[Match] = []
        for match in found:
            start = origins[match.start]
            # One character can fold to several, and the match takes all of it.
            end = max(origins[match.end], origins[match.end - 1] + 1)
            is_free = not matches or start >= matches[-1].end
            is_the_mark = text[start - 1 : end + 1] == MARK
            if is_free and not is_the_mark:
                matches.append(replace(match, start=start, end=end))
        return matches

    def _as_words(self, text: str, folded: str, origins: Sequence[int]) -> Iterator[Match]:
        for sought in self._sought:
            if not sought.anywhere.search(folded):  # This is many times as quick.
                continue
            for found in sought.as_a_word.finditer(folded):
                written = text[origins[found.start()] : origins[found.end()]]
                is_as_typed = sought.is_whole and written == sought.typed
                is_likely = sought.is_distinctive or is_as_typed or written[:1].isupper()
                yield sought.match(found.span(), is_likely=is_likely)

    def _in_addresses(self, folded: str) -> Iterator[Match]:
        """The whole address goes, since its initials and its domain give the person away too."""
        if "@" not in folded:
            return
        for address in _EMAIL.finditer(folded):
            local_part = address[1]
            for sought in self._sought:
                if len(sought.typed) >= _FEWEST_LETTERS_IN_AN_ADDRESS and sought.anywhere.search(local_part):
                    yield sought.match(address.span(), is_likely=sought.is_likely_in(local_part))
                    break


def can_be_sought(phrase: str) -> bool:
    return bool(_words_of(phrase))


def without(text: str, matches: Iterable[Match]) -> str:
    """The text with the mark in the place of each match."""
    for match in sorted(matches, key=lambda match: match.start, reverse=True):
        text = text[: match.start] + MARK + text[match.end :]
    return text


def _any_of(sought: Iterable[_Sought]) -> re.Pattern[str]:
    return re.compile("|".join(each.anywhere.pattern for each in sought) or _NOTHING)


def _origins(text: str) -> Sequence[int]:
    """Where each character of the folded text came from, and then the text's end."""
    if text.isascii():
        return range(len(text) + 1)
    origins = []
    for position, character in enumerate(text):
        origins += [position] * len(_FOLDING[ord(character)])
    return [*origins, len(text)]


def _whole_and_parts(phrase: str) -> Iterator[_Sought]:
    words = _words_of(phrase)
    if not words:
        return
    # The domain of an email address is everybody's.
    own_words = _words_of(phrase.partition("@")[0])
    parts = []
    for word in own_words:
        parts += _parts_of(word)
    every_part = frozenset(word.translate(_FOLDING) for word in [*words, *parts])
    typed = words[0] if len(words) == 1 else " ".join(phrase.split())
    yield _sought(typed, words, every_part, is_whole=True)
    for part in parts:
        if [part] != words:
            yield _sought(part, [part], frozenset([part.translate(_FOLDING)]), is_whole=False)


def _words_of(phrase: str) -> list[str]:
    """Without the titles before it, unless there is nothing else."""
    tidied = unicodedata.normalize("NFKC", phrase).replace("\u2019", "'")
    words = [_HONORIFIC.sub("", word).strip("'") for word in _WORD.findall(tidied)]
    words = [word for word in words if word.translate(_FOLDING)]
    for position, word in enumerate(words):
        if word.casefold() not in _TITLES:
            return words[position:]
    return words


def _parts_of(word: str) -> list[str]:
    """What is worth seeking by itself: no title, initial or short number."""
    if word[0].isdigit():
        return [word] if len(re.sub(r"\D", "", word)) >= _FEWEST_DIGITS_A_PART else []
    if _KANJI_NAME.fullmatch(word):
        return [word, word[:2], word[-2:]]  # most family and given names have two characters
    if _is_unspaced(word[0]):
        return [word]
    return [word] if len(word) > 1 and word.casefold() not in _TITLES else []


def _sought(typed: str, words: list[str], parts: frozenset[str], *, is_whole: bool) -> _Sought:
    spelling = _BETWEEN_WORDS.join(map(_spellings, words))
    before = _continuation(words[0][0])
    after = _continuation(words[-1][-1])
    as_a_word = re.compile(rf"(?<!{before}){spelling}(?!{after})")
    is_distinctive = len(words) > 1 or not words[0].isalpha() or not is_ordinary(words[0])
    return _Sought(
        typed=typed,
        parts=parts,
        anywhere=re.compile(spelling),
        as_a_word=as_a_word,
        is_whole=is_whole,
        is_distinctive=is_distinctive,
    )


def _spellings(word: str) -> str:
    """A pattern for the ways in which the word can stand in folded text."""
    if word[0].isdigit():
        return _BETWEEN_DIGITS.join(re.findall(r"\d", word))
    pattern = ""
    for letter in word:
        if letter == "'":
            pattern += "[' ]?"
        elif letter.casefold() in "äöü":
            pattern += letter.translate(_FOLDING) + "e?"  # Müller is also written Mueller
        else:
            pattern += re.escape(letter.translate(_FOLDING))
    return pattern


def _continuation(character: str) -> str:
    """What would make it part of something longer. So "Ann" is not in "cannula", but 4471 is in "MRN4471"."""
    if character.isdigit():
        return r"\d"
    return _NOTHING if _is_unspaced(character) else _SPACED_LETTER


def _is_unspaced(character: str) -> bool:
    return re.fullmatch(f"[{_UNSPACED}]", character) is not None
