"""Finding all the identifiers in a text, and replacing them."""

from collections.abc import Collection, Iterable, Iterator

from narrative.identifiers.forms import fixed_forms, self_descriptions
from narrative.identifiers.kinds import Candidate, Identifier
from narrative.identifiers.proper_names import IsClinical, local_places, proper_names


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
    candidates = [*local_places(text, places), *fixed_forms(text), *proper_names(text, is_clinical)]
    if own:
        candidates += self_descriptions(text)
    return [Identifier(kind, (start, end), text[start:end]) for kind, (start, end) in _joined(candidates)]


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
