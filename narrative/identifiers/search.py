"""Words that could identify someone. It misses some, so a person always reads the result."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from narrative.identifiers.forms import _ABOUT_ONESELF, _PATTERNS
from narrative.identifiers.kinds import Identifier, IdentifierKind
from narrative.identifiers.proper_names import (
    _EPONYMS,
    _NO_NAMES,
    _SPOKEN_TO,
    _SURNAME_FIRST,
    _proper_names,
)
from narrative.sentences import Span, is_proper


def find_identifiers(
    text: str,
    is_clinical: Callable[[str], bool] = lambda word: False,
    *,
    places: Collection[str] = (),
    own: bool = False,
) -> list[Identifier]:
    """In order, and none overlapping. `places` are local names. `own` adds what a writer says of themself."""
    found = [
        (kind, each.span("own" if "own" in pattern.groupindex else 0))
        for kind, pattern in _PATTERNS
        for each in pattern.finditer(text)
    ]
    found = [
        (IdentifierKind.PLACE, each.span())
        for each in re.finditer(r"\b[A-Z]\w+", text)
        if each[0].lower() in places
    ] + found
    found += _proper_names(text, is_clinical)
    found += [
        (IdentifierKind.NAME, each.span()) for each in _SURNAME_FIRST.finditer(text) if is_proper(each[1])
    ]
    found += [
        (IdentifierKind.NAME, each.span(1))
        for each in _SPOKEN_TO.finditer(text)
        if is_proper(each[1])
        and not (is_clinical(each[1]) or _NO_NAMES.fullmatch(each[1]) or each[1] in _EPONYMS)
    ]
    found += [(IdentifierKind.SELF, each.span()) for each in _ABOUT_ONESELF.finditer(text) if own]
    merged: list[tuple[IdentifierKind, Span]] = []
    for kind, (start, end) in sorted(found, key=lambda each: (each[1][0], -each[1][1])):
        if merged and start < merged[-1][1][1]:
            merged[-1] = merged[-1][0], (merged[-1][1][0], max(end, merged[-1][1][1]))
        else:
            merged.append((kind, (start, end)))
    return [Identifier(kind, span, text[slice(*span)]) for kind, span in merged]


def replaced(text: str, identifiers: Iterable[Identifier]) -> str:
    return "".join(f"[{each.kind}]" if each else words for words, each in pieces(text, identifiers))


def pieces(text: str, identifiers: Iterable[Identifier]) -> Iterator[tuple[str, Identifier | None]]:
    position = 0
    for each in identifiers:
        yield text[position : each.span[0]], None
        yield each.text, each
        position = each.span[1]
    yield text[position:], None
