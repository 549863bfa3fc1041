"""Pasted text as it would have been typed, so that no rule has to know of special spaces and dashes."""

import re
import unicodedata

from narrative.sentences import Span

_HYPHENS = "\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
# Between words these are punctuation. Only before a digit do they stand for a hyphen.
_DASH_IN_A_NUMBER = re.compile(r"[\u2012-\u2015\u2212\u00b7\u2022\u2027\u2043](?=\s?\d)")
_INVISIBLE = "Cf"  # This Unicode category has soft hyphens, zero-width spaces and direction marks.
_SPACE = "Zs"


class TypedText:
    """A `text` with single plain spaces, plain hyphens and digits, and nothing invisible."""

    def __init__(self, pasted: str) -> None:
        self.text = pasted
        self._starts: list[int] = []
        self._ends: list[int] = []
        is_as_typed = pasted.isascii() and "\t" not in pasted and "  " not in pasted
        if not is_as_typed:
            self._retype(pasted)

    def _retype(self, pasted: str) -> None:
        characters: list[str] = []
        for position, character in enumerate(_DASH_IN_A_NUMBER.sub("-", pasted)):
            if unicodedata.category(character) == _INVISIBLE:
                continue
            typed = _as_typed(character)
            repeats_a_space = typed == " " and characters[-1:] == [" "]
            is_an_accent = bool(characters) and unicodedata.combining(character)
            if repeats_a_space or is_an_accent:
                self._ends[-1] = position + 1
                continue
            characters.append(typed)
            self._starts.append(position)
            self._ends.append(position + 1)
        self.text = "".join(characters)

    def as_pasted(self, span: Span) -> Span:
        """Take a span of `text`, and return the span of the same words in what was pasted."""
        if not self._starts:
            return span
        start, end = span
        return self._starts[start], self._ends[end - 1]


def _as_typed(character: str) -> str:
    if character == "\t" or unicodedata.category(character) == _SPACE:
        return " "
    if character in _HYPHENS:
        return "-"
    if unicodedata.decomposition(character).startswith("<wide>"):
        return unicodedata.normalize("NFKC", character)[0]
    return character
