"""Finding a sentence's clauses: each verb group, with its subject.

Each token gets one letter for its part of speech, so that phrases can be found with regular expressions.
`_TAGS_BY_LETTER` is the key to them. Three more letters stand for marks: "," for a comma, ";" for a colon or
semicolon, and "q" for any other. Every span in this module counts tokens, and not characters.
"""

import re
from dataclasses import dataclass, replace

from narrative.sentences import Span, Token
from narrative.words import word_set

_TAGS_BY_LETTER = {
    "d": "AT0 DT0 DPS",  # determiner: the, this, her
    "j": "AJ0 AJC AJS ORD",  # adjective
    "n": "NN0 NN1 NN2 NP0 UNC ZZ0 CRD ITJ",  # noun, name or number
    "r": "PNP PNI PNX EX0",  # pronoun: she, nobody, there
    "s": "POS",  # possessive: 's
    "p": "PRP",  # preposition
    "f": "PRF",  # of
    "a": "AV0 XX0",  # adverb, or not
    "t": "AVP",  # particle: up, off
    "o": "TO0",  # to, before a verb
    "c": "CJC",  # and, or, but
    "w": "DTQ PNQ",  # which, who
    "k": "CJS CJT AVQ",  # because, that, when
    "X": "VM0 VBB VBD VBZ VHB VHD VHZ VDB VDD VDZ",  # finite auxiliary: was, has, could
    "Y": "VBI VBN VHI VDI",  # other auxiliary: be, been
    "V": "VVB VVD VVZ",  # finite verb: gave
    "I": "VVI",  # infinitive: give
    "E": "VVN VHN VDN",  # past participle: given
    "G": "VVG VBG VHG VDG",  # present participle: giving
}
_LETTER_OF_TAG = {tag: letter for letter, tags in _TAGS_BY_LETTER.items() for tag in tags.split()}

# The tagger knows few clinical words. These correct its letters by their neighbours, in this order.
# "J" is a long word in "-ed" that it took for no verb.
_SHORTEST_HIDDEN_PARTICIPLE = 6
_CORRECTIONS = (
    (r"(?<=[XY])(a*)J(?![jn])", r"\1E"),  # was *debrided*
    ("J", "j"),  # a *debrided* wound
    (r"((?:[pG]d?[jn]*|c)a*)[EV](?=[jn]+(?:[fp][djn]+)?X)", r"\1j"),  # and *interrupted* suture was used
    (r"([pG][djn]*jn*c)[EV](?=[jn])", r"\1j"),  # with continuous and *interrupted* sutures
    (r"(?<=[dsf])(a*)[EGV](?=[jn])", r"\1j"),  # the *retained* swab
    (r"(?<=[pj])[E](?=[jn])", "j"),  # with *broken* skin
    (r"(?<=[dj])[VI](?![djnr])", "n"),  # a bad *fall*
    (r"(?<=d)[VIG]", "n"),  # the *dressing*
)

_VERB_GROUP = re.compile(
    r"""
    (?:
        X (?: a*[XY] )*                          # could not have been
        (?: a*G (?=a*E) )?                       # being
        (?: (?: a | (?<=a)c(?=a) )* [VEIG] )?    # slowly and gently lifted
        | [VE]                                   # a verb with no auxiliary
    )
    t?                                           # up
    (?: oa* (?: Y(?:a*[YEG])* | [IV] ) t? )?     # to be washed, or to sit up
    """,
    re.VERBOSE,
)
_PASSIVE = re.compile("[XY][ac]*[EV]")
_NOUN_PHRASE = r"""
    (?:
        [dq]* (?: a*j | [nsq] | (?<=j)[,c](?=a*j) )* n q?  # the very red and swollen leg
        | r                                                # she
        | d (?![djna])                                     # this, with no noun after it
    )
"""
_LAST_NOUN_PHRASE = re.compile(rf"{_NOUN_PHRASE} (?: f {_NOUN_PHRASE} )* a* \Z", re.VERBOSE)
_SUBJECT_BEFORE_AN_ASIDE = re.compile(
    rf"""
    (?: \A | (?<=,) )
    (?P<subject> {_NOUN_PHRASE} (?: [fp] {_NOUN_PHRASE} )* )
    , [^,]* , \Z
    """,
    re.VERBOSE,
)
_OPENING_PHRASES = re.compile(r"(?:[^dnjr][^,]*,|[^;]*;)*[cakq]*")
_ONE_OPENING_PHRASE = re.compile(r"[^dnjr][^,]*,")
_STARTS_WITH_A_NOUN_PHRASE = re.compile(r"(?P<adverbs>a*)[dnjr]")
# Where a later clause may begin, the surest sign first.
_CLAUSE_JOINTS = (
    re.compile(r"[k;w]|,c"),  # because, a semicolon, which, or a comma with "and"
    re.compile(r"[,c](?=a*(?:[dr]|[jn]+\Z))"),  # a comma or "and" before what could be a subject
    re.compile(r"[,c]"),
)
_REPORTING_VERBS = word_set("say state think believe report feel realise realize notice")


@dataclass(frozen=True)
class Clause:
    """The token at which a clause starts, and the spans, in tokens, of its `subject` and its `verb` group."""

    start: int
    subject: Span | None
    verb: Span
    is_passive: bool


def letters_of(tokens: list[Token]) -> str:
    """Take a sentence's tokens, and return a string with the letter of each one's part of speech."""
    # The last token has no follower, and stands in as its own.
    followers = tokens[1:] + tokens[-1:]
    letters = "".join(map(_letter, tokens, followers))
    for pattern, replacement in _CORRECTIONS:
        letters = re.sub(pattern, replacement, letters)
    return letters


def _letter(token: Token, follower: Token) -> str:
    word = token.text.lower()
    if token.tag == "DT0" and follower.tag.startswith("V") and follower.tag != "VVG":
        return "r"  # In "this was", "this" is a pronoun.
    if word == "given":
        return "E"  # It is a preposition in the corpus, and never on a ward.
    if word.endswith("ed") and token.tag[0] in "AN" and len(token.text) >= _SHORTEST_HIDDEN_PARTICIPLE:
        return "J"
    if word == ",":
        return ","
    if word in (";", ":"):
        return ";"
    if word.endswith(("$", "%")):
        return "n"
    if not token.text[-1].isalnum():
        return "q"
    if token.tag == "CJT" and token.lemma != "that":
        return "w"
    return _LETTER_OF_TAG.get(token.tag, "n")


def clauses_of(tokens: list[Token], letters: str) -> list[Clause]:
    """Take a sentence's tokens and their `letters_of`, and return its clauses in order."""
    clauses: list[Clause] = []
    for verb in _VERB_GROUP.finditer(letters):
        clause = _VerbGroup(tokens, letters, verb, earlier=clauses).clause()
        if clause:
            clauses.append(clause)
    return clauses


class _VerbGroup:
    """A verb group and its lead, which is the letters since the last clause's verb, less closing adverbs."""

    def __init__(self, tokens: list[Token], letters: str, verb: re.Match[str], earlier: list[Clause]) -> None:
        self._tokens = tokens
        self._letters = letters
        self._earlier = earlier
        self._lead_start = earlier[-1].verb[1] if earlier else 0
        self._lead = letters[self._lead_start : verb.start()].rstrip("aq")
        self._lead_end = self._lead_start + len(self._lead)

        has_be = any(token.lemma == "be" for token in tokens[verb.start() : verb.end()])
        self._has_passive_form = has_be and bool(_PASSIVE.search(verb[0]))
        self._is_participle = verb[0].startswith("E")
        self._without_subject = Clause(
            start=self._lead_end,
            subject=None,
            verb=verb.span(),
            is_passive=self._has_passive_form or self._is_participle,
        )

    def clause(self) -> Clause | None:
        """None if the verb begins no clause of its own."""
        if self._follows_a_relative_pronoun():
            return self._relative_clause()
        if self._earlier and (not self._lead or self._lead[-1] in "c,;"):
            return self._joined_clause()

        subject = _later_subject(self._lead) if self._earlier else _first_subject(self._lead)
        if subject:
            return self._clause_with(self._in_sentence(subject))
        if self._earlier or (self._lead and self._is_participle):
            return None
        return self._without_subject

    def _follows_a_relative_pronoun(self) -> bool:
        if self._lead.endswith("k"):
            return self._tokens[self._lead_end - 1].lemma == "that"
        return self._lead.endswith("w")

    def _relative_clause(self) -> Clause:
        """In "the pump, which failed", the subject stands before the pronoun."""
        before_pronoun = self._lead[:-1].rstrip(",p")
        head = _LAST_NOUN_PHRASE.search(before_pronoun)
        subject = self._in_sentence(head.span()) if head else None
        return replace(self._without_subject, start=self._lead_end - 1, subject=subject)

    def _joined_clause(self) -> Clause | None:
        """In "was cleaned and closed", the second verb shares the subject and the voice of the first."""
        if self._is_participle and not self._lead:
            return None
        shares_passive = self._is_participle and self._earlier[-1].is_passive
        return replace(
            self._without_subject,
            subject=self._shared_subject(),
            is_passive=self._has_passive_form or shares_passive,
        )

    def _clause_with(self, subject: Span) -> Clause | None:
        start, _ = subject
        if self._earlier:
            if self._is_participle and self._letters[start - 1] not in "c,;":
                return None  # The participle only describes the last clause's object.
            if start == self._lead_start and not self._follows_a_reporting_verb():
                # The nouns are the last verb's object, and so not this one's subject.
                return replace(self._without_subject, subject=self._shared_subject())
        return replace(self._without_subject, start=start, subject=subject)

    def _follows_a_reporting_verb(self) -> bool:
        return self._tokens[self._lead_start - 1].lemma in _REPORTING_VERBS

    def _shared_subject(self) -> Span | None:
        """After a relative clause, a verb takes the subject before it, unless a bare "and" joins it on."""
        main_clauses = [clause for clause in self._earlier if self._letters[clause.start] not in "wk"]
        is_joined_by_and = self._lead.endswith("c") and "," not in self._lead
        if main_clauses and not is_joined_by_and:
            return main_clauses[-1].subject
        return self._earlier[-1].subject

    def _in_sentence(self, span_in_lead: Span) -> Span:
        start, end = span_in_lead
        return self._lead_start + start, self._lead_start + end


def _first_subject(lead: str) -> Span | None:
    """The first clause's subject comes after any opening phrase, and before an aside between commas."""
    if lead.endswith(","):
        before_aside = _SUBJECT_BEFORE_AN_ASIDE.search(lead)
        if before_aside:
            return before_aside.span("subject")
    opening = _OPENING_PHRASES.match(lead)
    start = opening.end() if opening else 0
    return _subject_from(lead, start) or _last_noun_phrase(lead)


def _later_subject(lead: str) -> Span | None:
    """A later clause's subject comes after the word that joins it on, and after any opening phrase."""
    start = _end_of_last_joint(lead)
    if start is None:
        return _last_noun_phrase(lead)
    opening = _ONE_OPENING_PHRASE.match(lead, start)
    if opening:
        start = opening.end()
    return _subject_from(lead, start) or _last_noun_phrase(lead)


def _end_of_last_joint(lead: str) -> int | None:
    for pattern in _CLAUSE_JOINTS:
        joints = list(pattern.finditer(lead))
        if joints:
            return joints[-1].end()
    return None


def _subject_from(lead: str, start: int) -> Span | None:
    """All the rest of the lead, if it starts as a noun phrase does."""
    rest = lead[start:].rstrip(",")
    beginning = _STARTS_WITH_A_NOUN_PHRASE.match(rest)
    if not beginning:
        return None
    return start + beginning.end("adverbs"), start + len(rest)


def _last_noun_phrase(lead: str) -> Span | None:
    phrase = _LAST_NOUN_PHRASE.search(lead)
    return phrase.span() if phrase else None
