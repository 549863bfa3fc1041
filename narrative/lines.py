"""Telling a line that was wrapped in mid-sentence, as in a pasted email, from one that has ended."""

import re

from narrative.expressions import one_word_of

BULLET = r"(?:[-*>+\u2022\u00b7\u2013\u2014]|\(?\d\d?[.)]|[a-z]\))"

_UNFINISHED = one_word_of(
    """a an the any of for or nor and to with without no not denies denied was were is has had have been be
    yet ruled obvious visible further acute head chest skin pressure abdominal cardiac medical family"""
)
_LINE_AND_BREAK = re.compile(
    r"^(?P<line>.*[^\s])(?P<gap>[ \t]*\r?\n[ \t]*)(?=(?P<next>[a-z]+)\b(?!\)))", re.MULTILINE
)
_ENDS_UNFINISHED = re.compile(rf"(?:\b{_UNFINISHED}|,)\Z", re.IGNORECASE)
_CONTINUES = re.compile(one_word_of("of or nor was were been out"))
_SHORTEST_FULL_LINE = 35  # This is in characters.


def unwrapped(text: str) -> str:
    """Take a text, and return one of the same length, with spaces for line breaks inside its sentences."""
    if "\n" not in text:
        return text
    return _LINE_AND_BREAK.sub(_joined_if_wrapped, text)


def _joined_if_wrapped(match: re.Match[str]) -> str:
    line = match["line"]
    # A small letter on the next line means nothing from someone who types no capitals.
    runs_to_the_margin = len(line) >= _SHORTEST_FULL_LINE and line[-1].isalpha() and not line.islower()
    if runs_to_the_margin or _ENDS_UNFINISHED.search(line) or _CONTINUES.fullmatch(match["next"]):
        return line + " " * len(match["gap"])
    return match[0]
