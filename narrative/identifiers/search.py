"""Finding all the identifiers in a text, and replacing them."""

from collections.abc import Collection, Iterable, Iterator

from narrative.identifiers.addresses import addresses
from narrative.identifiers.capitals import names_in_capitals
from narrative.identifiers.forms import fixed_forms, self_descriptions
from narrative.identifiers.informal_names import initials, names_after_a_post
from narrative.identifiers.kinds import Candidate, Identifier
from narrative.identifiers.numbers import is_a_harmless_number
from narrative.identifiers.phone_numbers import phone_numbers
from narrative.identifiers.proper_names import IsClinical, local_places, proper_names
from narrative.identifiers.separators import TypedText


def find_identifiers(
    text: str,
    is_clinical: IsClinical = lambda word: False,
    *,
    places: Collection[str] = (),
    own: bool = False,
) -> list[Identifier]:
    """Take a text, and return its identifiers in order, with none overlapping.

    `is_clinical`, such as `EntityFinder.is_clinical`, tells a word like "Lantus" from a name. `places` are
    local names of one word, in lower case. `own` adds what the writer says of themself.
    """
    typed = TypedText(text)
    candidates = list(_candidates(typed.text, is_clinical, places))
    if own:
        candidates += self_descriptions(typed.text)

    identifiers = []
    for kind, span in _joined(candidates):
        start, end = typed.as_pasted(span)
        identifiers.append(Identifier(kind, (start, end), text[start:end]))
    return identifiers


def _candidates(text: str, is_clinical: IsClinical, places: Collection[str]) -> Iterator[Candidate]:
    yield from local_places(text, places)
    for kind, span in [*phone_numbers(text), *fixed_forms(text), *addresses(text)]:
        if not is_a_harmless_number(text, (kind, span)):
            yield kind, span
    yield from proper_names(text, is_clinical)
    yield from names_in_capitals(text, is_clinical)
    yield from initials(text, is_clinical)
    yield from names_after_a_post(text, is_clinical)


def _joined(candidates: list[Candidate]) -> list[Candidate]:
    """Those that overlap become one, with the kind of the first."""
    joined: list[Candidate] = []
    for kind, (start, end) in sorted(candidates, key=_earliest_then_longest):
        if joined:
            last_kind, (last_start, last_end) = joined[-1]
            if start < last_end:
                joined[-1] = (last_kind, (last_start, max(end, last_end)))
                continue
        joined.append((kind, (start, end)))
    return joined


def _earliest_then_longest(candidate: Candidate) -> tuple[int, int]:
    _, (start, end) = candidate
    return start, -end


def replaced(text: str, identifiers: Iterable[Identifier]) -> str:
    """Take a text and its identifiers in order, and return it with each one's kind instead, as "[name]"."""
    parts = []
    for words, identifier in pieces(text, identifiers):
        parts.append(f"[{identifier.kind}]" if identifier else words)
    return "".join(parts)


def pieces(text: str, identifiers: Iterable[Identifier]) -> Iterator[tuple[str, Identifier | None]]:
    """Take a text and its identifiers in order, and yield the whole text piece by piece.

    Each piece comes with its identifier, or with None if it lies between them.
    """
    position = 0
    for identifier in identifiers:
        start, end = identifier.span
        yield text[position:start], None
        yield identifier.text, identifier
        position = end
    yield text[position:], None
