"""Open extraction of (argument, relation, argument), in the manner of ReVerb (Fader and others, 2011).

A relation phrase is a verb group with its preposition. Unlike ReVerb's, its arguments reach to the edges of
the clause, and either can be missing: staff write "Found on floor" and "Doctor informed".
The letters that stand for parts of speech are explained in `narrative.clauses`.
"""

import re
from dataclasses import dataclass

from narrative.clauses import Clause, clauses_of, letters_of
from narrative.sentences import Span, Token, tagged

_HEADING = re.compile(
    r"""
    (?P<title> [^\W\d] [\w /&'()-]{1,45}? )
    \s* (?! (?<=\d) : \d )  # The colon of "13:00" or "1:1" ends no heading.
    : [\s,]*
    (?=\S)
    """,
    re.VERBOSE,
)
_BEFORE_A_TIME = ("at", "around", "about", "by")
_TIME = re.compile(r"\d\d?[:.]\d\d(?:[ap]m)?|\d\d?[ap]m|0\d{3}", re.IGNORECASE)

# These are in letters.
_MAIN_VERBS = "VEIG"
_ADVERBS_AUXILIARIES_AND_CONJUNCTIONS = "aXYc"
_PREPOSITIONS = re.compile(r"a*[pf]+")
_DANGLING_END = re.compile(r"(?:[,;cwkpq]a*)+\Z")

_TAG_OF_NOT = "XX0"


@dataclass(frozen=True)
class Relation:
    """One statement: the spans, in characters, of its `subject`, its relation `phrase` and its `object`.

    `normalised` is the phrase in lemmas, so that "was then placed in" and "were placed in" are both
    "be place in". `verb` is the lemma of its main verb.
    """

    subject: Span | None
    phrase: Span
    object: Span | None
    normalised: str
    verb: str

    @property
    def span(self) -> Span:
        """The span that covers all its parts."""
        parts = [part for part in (self.subject, self.phrase, self.object) if part]
        return min(start for start, _ in parts), max(end for _, end in parts)


def relations_in(text: str, span: Span) -> list[Relation]:
    """Take a text and the span of one sentence, from `sentence_spans`. Return its relations in order."""
    start, end = span
    heading = _HEADING.match(text, start, end)
    if heading:
        start = heading.end()
    tokens = tagged(text, (start, end))
    letters = letters_of(tokens)
    clauses = clauses_of(tokens, letters)
    if heading and not any(_is_a_full_clause(clause, letters) for clause in clauses):
        return [_heading_as_relation(heading, end)]

    clause_ends = [clause.start for clause in clauses[1:]] + [len(tokens)]
    relations = [
        _relation(tokens, letters, clause, clause_end)
        for clause, clause_end in zip(clauses, clause_ends, strict=False)
    ]
    if len(relations) == 1:
        return relations
    return [relation for relation in relations if relation.subject or relation.object]


def _is_a_full_clause(clause: Clause, letters: str) -> bool:
    first, stop = clause.verb
    has_auxiliary = "X" in letters[first:stop]
    return has_auxiliary or clause.subject is not None


def _heading_as_relation(heading: re.Match[str], sentence_end: int) -> Relation:
    """In "Blood loss: minimal", the colon stands for "is"."""
    return Relation(
        subject=heading.span("title"),
        phrase=(heading.end("title"), heading.end()),
        object=(heading.end(), sentence_end),
        normalised="be",
        verb="be",
    )


def _relation(tokens: list[Token], letters: str, clause: Clause, clause_end: int) -> Relation:
    phrase_start, verb_end = clause.verb
    phrase_end = verb_end
    if letters.startswith("k", verb_end) and tokens[verb_end].lemma == "that":
        clause_end = len(tokens)  # All the rest is what was said or found.
    else:
        prepositions = _PREPOSITIONS.match(letters[verb_end:clause_end])
        if prepositions:
            phrase_end += prepositions.end()

    object_length = len(_DANGLING_END.sub("", letters[phrase_end:clause_end]))
    object_tokens = tokens[phrase_end : phrase_end + object_length]
    subject_tokens = _subject_tokens(tokens, clause)
    phrase_tokens = tokens[phrase_start:phrase_end]
    phrase_letters = letters[phrase_start:phrase_end]
    return Relation(
        subject=_span_of(subject_tokens) if subject_tokens else None,
        phrase=_span_of(phrase_tokens),
        object=_span_of(object_tokens) if object_tokens else None,
        normalised=_normalised(phrase_tokens, phrase_letters, is_passive=clause.is_passive),
        verb=_main_verb(tokens[phrase_start:verb_end], letters[phrase_start:verb_end]).lemma,
    )


def _subject_tokens(tokens: list[Token], clause: Clause) -> list[Token]:
    """In "At 02:10 patient stood up", the time belongs with "at"."""
    if not clause.subject:
        return []
    start, end = clause.subject
    if start > 0 and tokens[start - 1].lemma in _BEFORE_A_TIME and _TIME.fullmatch(tokens[start].text):
        start += 1
    return tokens[start:end]


def _span_of(tokens: list[Token]) -> Span:
    return tokens[0].start, tokens[-1].end


def _main_verb(verb_group: list[Token], letters: str) -> Token:
    """The first verb that is no auxiliary. In a group such as "has been", it is the last auxiliary."""
    for token, letter in zip(verb_group, letters, strict=True):
        if letter in _MAIN_VERBS:
            return token
    auxiliaries = [token for token in verb_group if token.tag.startswith("V")]
    return auxiliaries[-1] if auxiliaries else verb_group[0]


def _normalised(phrase: list[Token], letters: str, *, is_passive: bool) -> str:
    """A phrase with a main verb loses its adverbs and auxiliaries, but keeps "not" and its voice."""
    if not any(letter in _MAIN_VERBS for letter in letters):
        return " ".join(token.lemma for token in phrase)
    lemmas = ["be"] if is_passive else []
    for token, letter in zip(phrase, letters, strict=True):
        if letter not in _ADVERBS_AUXILIARIES_AND_CONJUNCTIONS or token.tag == _TAG_OF_NOT:
            lemmas.append(token.lemma)
    return " ".join(lemmas)
