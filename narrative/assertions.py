"""Whether words are negated, historical or hypothetical. As in ConText (Harkema and others, 2009), a cue
reaches along its sentence until something stops it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum

from narrative.sentences import Span, sentence_spans


class Assertion(StrEnum):
    AFFIRMED = "affirmed"
    NEGATED = "negated"
    HISTORICAL = "historical"
    HYPOTHETICAL = "hypothetical"


def _cues(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w/-])(?:{alternatives})(?![\w/-])".replace(" ", r"\s+"), re.IGNORECASE)


_NOT = r"(?:not|never|\w+n['\u2019]t|cannot)"
_FORWARD = {
    Assertion.NEGATED: _cues(
        rf"no|{_NOT}|nil|without|w/o|den(?:y|ies|ied|ying)|negative for|-ve for|free (?:of|from)"
        r"|absence of|neither|nor"
        r"|ruled out for|fail(?:s|ed) to (?:show|reveal|demonstrate)|resolution of|rather than"
    ),
    Assertion.HYPOTHETICAL: _cues(
        r"(?:could|might|would)(?: \w+ly)?(?: have|['\u2019]ve)|almost|nearly|if|in case of"
        r"|risk (?:of|for)|potential for"
        r"|to (?:prevent|avoid)|(?:return|call|watch|monitor|observe) for|should (?:he|she|they|the patient)"
    ),
    Assertion.HISTORICAL: _cues(
        r"(?:past (?:medical )?)?history(?: of)?|hx(?: of)?|h/o|pmh|previous(?:ly)?|prior(?! to)"
        r"|status post|s/p|background of"
    ),
}
_BACKWARD = {
    Assertion.NEGATED: _cues(
        r"(?:(?:is|are|was|were|been|has|have) )?(?:ruled out|excluded|absent|resolved|denied(?!\s+\w))"
        r"|(?:is|are|was|were) negative(?! for)|negative(?=\W*\Z)|(?:none|nil|no)(?=\W*\Z)|not (?:seen"
        r"|present|found|identified|noted|detected|appreciated|observed|evident)"
    ),
    Assertion.HISTORICAL: _cues(r"(?:\w+ )?(?:years?|months?) ago|last year|in the past|as a child"),
}
# They look like cues, and are not.
_FALSE_CUES = _cues(
    # What was not noticed, treated or reported was still there.
    rf"{_NOT} (?:been )?(?:notic|recogni[sz]|treat|report|escalat|document|record|prevent|manag"
    r"|assess)\w*(?= (?:the|his|her|that|for|after)\b)|"
    rf"{_NOT} (?:witnessed|relieved|controlled|helped|improved)|no (?:improvement|relief|response|reduction)|"
    r"no (?:(?:significant|interval|further) )*(?:change|increase)|not (?:only|necessarily"
    r"|certain|sure|clear|known)"
    rf"|{_NOT} (?:be |been )?(?:rule[ds]? out|excluded?)|without (?:any )?(?:difficulty|contrast)"
    r"|gram negative|no\.(?=\s*\d)|no (?:one|longer)"
    r"|(?:social|family) history|history of present illness|history and physical|history taking"
)
_STOP = _cues(
    r"but|however|although|though|yet|except|apart from|aside from|other than|because|so|then"
    r"|which|who|when|while|until|after|before"
    r"|secondary to|due to|(?:cause|source|etiology|reason) (?:of|for)|(?:resulting|resulted) in"
    r"|causing|leading to|positive for"
    r"|presents?|presented|presenting|complain(?:s|ed|ing)?|now|today|tonight|found|(?<=,\s)(?:history|hx)"
    r"|(?:and|(?<=,) ?)(?: ?(?:he|she|they|we|i|it|there|the patient|patient|pt)| (?:is|was|has"
    r"|had|were|got))"
)
_PUNCTUATION = re.compile(r";|\s-\s|\)|,\s*(?=(?:he|she|they|we|i|it|there|patient|pt)\b)", re.IGNORECASE)
# "Did not call and fell": a verb's "not" ends with its clause, where "no" runs on along a list.
_CLAUSE_END = re.compile(r"\band\b|,(?![^.]*\bor\b)", re.IGNORECASE)
# A new verb ends a list: "no rails in place, fell out of bed".
_NEXT_VERB = re.compile(
    r"(?:,|\band\b)\s+(?:fell|slid|bled|got|went|took|became|[a-z]{3,}ed(?=\s*(?:[,.]|\Z|(?:on|in"
    r"|to|out|off|from|at|an?|the|his|her)\b)))\b",
    re.IGNORECASE,
)
_NEXT_SUBJECT = re.compile(
    r",\s+(?:\w+\s+){1,2}(?:followed|occurred|developed|resulted|started|began)\b", re.IGNORECASE
)
# "A history of dementia, had a fall": a history is a list of nouns.
_ANY_VERB = re.compile(
    r"\b(?:ha[ds]|was|is|were|fell|got|developed|sustained|suffered|became|admitted)\b", re.IGNORECASE
)
_LIST_ITEM_START = re.compile(r"[,;]|\b(?:and|but|with)\b", re.IGNORECASE)
_ORDER = (Assertion.NEGATED, Assertion.HYPOTHETICAL, Assertion.HISTORICAL)


class Assertions:
    def __init__(self, text: str) -> None:
        self._scopes: dict[Assertion, list[Span]] = {assertion: [] for assertion in _ORDER}
        for start, end in sentence_spans(text):
            for assertion, (first, last) in _scopes(text[start:end]):
                self._scopes[assertion].append((start + first, start + last))
        self._scopes = {assertion: _merged(spans) for assertion, spans in self._scopes.items()}

    def of(self, span: Span) -> Assertion:
        """By where the words start. Those that hold their own cue, as "no pulse" does, are affirmed."""
        for assertion, spans in self._scopes.items():
            before = bisect_right(spans, span[0], key=lambda scope: scope[0])
            if before and span[0] < spans[before - 1][1]:
                return assertion
        return Assertion.AFFIRMED


def _scopes(sentence: str) -> Iterator[tuple[Assertion, Span]]:
    sentence = _FALSE_CUES.sub(lambda found: "_" * len(found[0]), sentence)
    for assertion, cues in _FORWARD.items():
        for cue in cues.finditer(sentence):
            is_verbal = re.fullmatch(rf"{_NOT}|without|almost|nearly|previous|prior", cue[0], re.IGNORECASE)
            stoppers = [_STOP, _PUNCTUATION, _NEXT_VERB, _NEXT_SUBJECT, *[_CLAUSE_END] * bool(is_verbal)]
            stoppers += [_ANY_VERB] * (assertion == Assertion.HISTORICAL)
            stops = (pattern.search(sentence, cue.end() + 2) for pattern in stoppers)
            yield assertion, (cue.end(), min((stop.start() for stop in stops if stop), default=len(sentence)))
    for assertion, cues in _BACKWARD.items():
        for cue in cues.finditer(sentence):
            starts = (each.end() for each in _LIST_ITEM_START.finditer(sentence, 0, max(cue.start() - 2, 0)))
            yield assertion, (max(starts, default=0), cue.start())


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
