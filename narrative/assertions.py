"""Whether words are negated, historical or hypothetical.

As in ConText (Harkema and others, 2009), a cue reaches along its sentence until something stops it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum
from operator import itemgetter

from narrative.expressions import APOSTROPHE, one_of, one_word_of
from narrative.sentences import Span, sentence_spans


class Assertion(StrEnum):
    """What a text says of something: that it is so, is not so, was so in the past, or might have been."""

    AFFIRMED = "affirmed"
    NEGATED = "negated"
    HISTORICAL = "historical"
    HYPOTHETICAL = "hypothetical"


def _cues(*alternatives: str) -> re.Pattern[str]:
    """Any of these as whole words, in any case. A space in them stands for any run of white space."""
    phrases = one_of(*alternatives).replace(" ", r"\s+")
    return re.compile(rf"(?<![\w/-]){phrases}(?![\w/-])", re.IGNORECASE)


_NOT = one_of("not", "never", rf"\w+n{APOSTROPHE}t", "cannot")
_AT_SENTENCE_END = r"(?=\W*\Z)"

# These apply to the words after them.
_FORWARD_CUES = {
    Assertion.NEGATED: _cues(
        "no",
        _NOT,
        "nil",
        "without",
        "w/o",
        "den(?:y|ies|ied|ying)",
        "negative for",
        "-ve for",
        "free (?:of|from)",
        "absence of",
        "neither",
        "nor",
        "ruled out for",
        "fail(?:s|ed) to (?:show|reveal|demonstrate)",
        "resolution of",
        "rather than",
    ),
    Assertion.HYPOTHETICAL: _cues(
        rf"(?:could|might|would)(?: \w+ly)?(?: have|{APOSTROPHE}ve)",
        "almost",
        "nearly",
        "if",
        "in case of",
        "risk (?:of|for)",
        "potential for",
        "to (?:prevent|avoid)",
        "(?:return|call|watch|monitor|observe) for",
        "should (?:he|she|they|the patient)",
    ),
    Assertion.HISTORICAL: _cues(
        "(?:past (?:medical )?)?history(?: of)?",
        "hx(?: of)?",
        "h/o",
        "pmh",
        "previous(?:ly)?",
        "prior(?! to)",
        "status post",
        "s/p",
        "background of",
    ),
}

# These apply to the words before them.
_DISMISSED = one_of("ruled out", "excluded", "absent", "resolved", r"denied(?!\s+\w)")
_BACKWARD_CUES = {
    Assertion.NEGATED: _cues(
        f"(?:(?:is|are|was|were|been|has|have) )?{_DISMISSED}",
        "(?:is|are|was|were) negative(?! for)",
        f"negative{_AT_SENTENCE_END}",
        f"(?:none|nil|no){_AT_SENTENCE_END}",
        "not " + one_word_of("seen present found identified noted detected appreciated observed evident"),
    ),
    Assertion.HISTORICAL: _cues(r"(?:\w+ )?(?:years?|months?) ago", "last year", "in the past", "as a child"),
}

# These look like cues, and are not.
_DEALT_WITH = one_word_of("notic recogni[sz] treat report escalat document record prevent manag assess")
_FALSE_CUES = _cues(
    # What was not noticed, treated or reported was still there.
    rf"{_NOT} (?:been )?{_DEALT_WITH}\w*(?= (?:the|his|her|that|for|after)\b)",
    f"{_NOT} (?:witnessed|relieved|controlled|helped|improved)",
    "no (?:improvement|relief|response|reduction)",
    "no (?:(?:significant|interval|further) )*(?:change|increase)",
    "not (?:only|necessarily|certain|sure|clear|known)",
    f"{_NOT} (?:be |been )?(?:rule[ds]? out|excluded?)",
    "without (?:any )?(?:difficulty|contrast)",
    "gram negative",
    r"no\.(?=\s*\d)",
    "no (?:one|longer)",
    "(?:social|family) history",
    "history of present illness",
    "history and physical",
    "history taking",
)

# Each of the following ends the reach of a forward cue.
_NEW_SUBJECT = one_of("he", "she", "they", "we", "i", "it", "there", "the patient", "patient", "pt")
_NEW_PREDICATE = one_word_of("is was has had were got")
_TURNING_WORD = _cues(
    one_word_of("but however although though yet except"),
    one_of("apart from", "aside from", "other than"),
    one_word_of("because so then which who when while until after before"),
    one_of("secondary to", "due to", "(?:cause|source|etiology|reason) (?:of|for)"),
    one_of("(?:resulting|resulted) in", "causing", "leading to", "positive for"),
    one_word_of("presents? presented presenting complain(?:s|ed|ing)? now today tonight found"),
    r"(?<=,\s)(?:history|hx)",
    rf"(?:and|(?<=,)\s+?)(?:\s+?{_NEW_SUBJECT}|\s+{_NEW_PREDICATE})",
)
_PUNCTUATION = re.compile(
    r"""
    ; | \s-\s | \)
    | ,\s* (?= (?:he|she|they|we|i|it|there|patient|pt) \b )  # a comma before a new subject
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A new verb ends a list: "no rails in place, fell out of bed".
_NEXT_VERB = re.compile(
    r"""
    (?: , | \band\b ) \s+
    (?:
        fell | slid | bled | got | went | took | became
        # A word in "-ed" is a verb, and no adjective, if one of these follows it.
        | [a-z]{3,}ed (?= \s* (?: [,.] | \Z | (?:on|in|to|out|off|from|at|an?|the|his|her) \b ) )
    ) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# So does a new subject: "no allergy band, anaphylaxis followed".
_NEXT_SUBJECT = re.compile(
    r",\s+ (?:\w+\s+){1,2} (?:followed|occurred|developed|resulted|started|began) \b",
    re.IGNORECASE | re.VERBOSE,
)
# In "did not call and fell" a verb's "not" ends with its clause, where "no" runs on along a list.
_ENDS_WITH_ITS_CLAUSE = re.compile(
    one_of(_NOT, "without", "almost", "nearly", "previous", "prior"), re.IGNORECASE
)
_CLAUSE_END = re.compile(r"\band\b|,(?![^.]*\bor\b)", re.IGNORECASE)
# A history is a list of nouns, so any verb ends it: "a history of dementia, had a fall".
_COMMON_VERBS = one_word_of("ha[ds] was is were fell got developed sustained suffered became admitted")
_ANY_VERB = re.compile(rf"\b{_COMMON_VERBS}\b", re.IGNORECASE)

# A backward cue reaches to the start of its own item in a list.
_LIST_ITEM_START = re.compile(r"[,;]|\b(?:and|but|with)\b", re.IGNORECASE)

_LEAST_REACH = 2  # Nothing within this many characters of a cue stops it.
_PRECEDENCE = (Assertion.NEGATED, Assertion.HYPOTHETICAL, Assertion.HISTORICAL)


class Assertions:
    """The stretches of one text that cues reach."""

    def __init__(self, text: str) -> None:
        """Take the whole text, of any number of sentences."""
        scopes: dict[Assertion, list[Span]] = {assertion: [] for assertion in _PRECEDENCE}
        for sentence_start, sentence_end in sentence_spans(text):
            for assertion, (start, end) in _scopes(text[sentence_start:sentence_end]):
                scopes[assertion].append((sentence_start + start, sentence_start + end))
        self._scopes = {assertion: _merged(spans) for assertion, spans in scopes.items()}

    def of(self, span: Span) -> Assertion:
        """Take the span of some words in the text, and return what the text says of them.

        It goes by where the words start, so those that hold their own cue, as "no pulse" does, are affirmed.
        """
        start, _ = span
        for assertion, scopes in self._scopes.items():
            if _covers(scopes, start):
                return assertion
        return Assertion.AFFIRMED


def _covers(sorted_spans: list[Span], position: int) -> bool:
    started = bisect_right(sorted_spans, position, key=itemgetter(0))
    if not started:
        return False
    _, end = sorted_spans[started - 1]
    return position < end


def _scopes(sentence: str) -> Iterator[tuple[Assertion, Span]]:
    sentence = _FALSE_CUES.sub(_blanked, sentence)
    for assertion, cues in _FORWARD_CUES.items():
        for cue in cues.finditer(sentence):
            yield assertion, _forward_scope(sentence, cue, assertion)
    for assertion, cues in _BACKWARD_CUES.items():
        for cue in cues.finditer(sentence):
            yield assertion, _backward_scope(sentence, cue)


def _blanked(false_cue: re.Match[str]) -> str:
    """It keeps its length, so that every later position stays true."""
    return "_" * len(false_cue[0])


def _forward_scope(sentence: str, cue: re.Match[str], assertion: Assertion) -> Span:
    stoppers = [_TURNING_WORD, _PUNCTUATION, _NEXT_VERB, _NEXT_SUBJECT]
    if _ENDS_WITH_ITS_CLAUSE.fullmatch(cue[0]):
        stoppers.append(_CLAUSE_END)
    if assertion == Assertion.HISTORICAL:
        stoppers.append(_ANY_VERB)

    end = len(sentence)
    for stopper in stoppers:
        stop = stopper.search(sentence, cue.end() + _LEAST_REACH)
        if stop:
            end = min(end, stop.start())
    return cue.end(), end


def _backward_scope(sentence: str, cue: re.Match[str]) -> Span:
    separators = _LIST_ITEM_START.finditer(sentence, 0, max(cue.start() - _LEAST_REACH, 0))
    start = max((separator.end() for separator in separators), default=0)
    return start, cue.start()


def _merged(spans: list[Span]) -> list[Span]:
    """In order, with those that touch or overlap joined."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged:
            last_start, last_end = merged[-1]
            if start <= last_end:
                merged[-1] = (last_start, max(end, last_end))
                continue
        merged.append((start, end))
    return merged
