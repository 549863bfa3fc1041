"""Open extraction of (argument, relation, argument), in the manner of ReVerb (Fader and others, 2011).

A relation phrase is a verb group with its preposition. Unlike ReVerb's, its arguments reach to the edges of
the clause, and either can be missing: staff write "Found on floor" and "Doctor informed".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from narrative.clauses import (
    _Clause,
    _clauses,
    _letters,
)
from narrative.sentences import Span, Token, sentence_spans, tagged

_HEADING = re.compile(r"([^\W\d][\w /&'()-]{1,45}?)\s*:[\s,]*(?=\S)")


@dataclass(frozen=True)
class Relation:
    subject: Span | None
    phrase: Span
    object: Span | None
    normalised: str  # "was then placed in" and "were placed in" are both "be place in"
    verb: str

    @property
    def span(self) -> Span:
        parts = [part for part in (self.subject, self.phrase, self.object) if part]
        return min(start for start, _ in parts), max(end for _, end in parts)


def relations(text: str) -> Iterator[Relation]:
    for span in sentence_spans(text):
        yield from relations_in(text, span)


def relations_in(text: str, span: Span) -> list[Relation]:
    heading = _HEADING.match(text, *span)
    tokens = tagged(text, (heading.end() if heading else span[0], span[1]))
    letters = _letters(tokens)
    clauses = _clauses(tokens, letters)
    if heading and not any("X" in letters[slice(*clause.verb)] or clause.subject for clause in clauses):
        # "Blood loss: minimal"
        return [
            Relation(heading.span(1), (heading.end(1), heading.end()), (heading.end(), span[1]), "be", "be")
        ]
    ends = [clause.start for clause in clauses[1:]] + [len(tokens)]
    found = [_relation(tokens, letters, clause, end) for clause, end in zip(clauses, ends, strict=False)]
    return [each for each in found if each.subject or each.object or len(found) == 1]


def _relation(tokens: list[Token], letters: str, clause: _Clause, end: int) -> Relation:
    first, last = clause.verb
    lexical = [
        token
        for token, letter in zip(tokens[first:last], letters[first:last], strict=True)
        if letter in "VEIG"
    ]
    verb = (
        lexical[0]
        if lexical
        else next(t for t in reversed(tokens[first:last]) if t.tag[0] == "V" or t is tokens[first])
    ).lemma
    if letters[last : last + 1] == "k" and tokens[last].lemma == "that":
        end = len(tokens)  # what was said or found
    elif preposition := re.match(r"a*[pf]+", letters[last:end]):
        last += preposition.end()
    rest = re.sub(r"(?:[,;cwkpq]a*)+\Z", "", letters[last:end])
    words = [
        token.lemma
        for token, letter in zip(tokens[first:last], letters[first:last], strict=True)
        if (letter not in "aXYc" or token.tag == "XX0") or not lexical
    ]

    def span(numbers: Span) -> Span:
        return tokens[numbers[0]].start, tokens[numbers[1] - 1].end

    return Relation(
        clause.subject and span(clause.subject),
        span((first, last)),
        span((last, last + len(rest))) if rest else None,
        " ".join(["be"] * (clause.is_passive and bool(lexical)) + words),
        verb,
    )
