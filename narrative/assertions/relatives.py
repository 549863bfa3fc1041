"""Conditions that are a relative's, and so belong to the family's history.

A visitor who collapses on the ward is the event, and in maternity the mother is the patient.
"""

import re
from collections.abc import Callable, Iterator

from narrative.assertions.cues import phrases
from narrative.assertions.kinds import Assertion
from narrative.assertions.reach import backward_reach, forward_reach
from narrative.expressions import APOSTROPHE, one_of, one_word_of
from narrative.sentences import Span

_MOTHER = one_word_of("mother mum mom mam")
_RELATIVE = one_of(
    _MOTHER,
    one_word_of(
        r"""father dad parents? brothers? sisters? siblings? twin sons? daughters? husband wife spouse partner
        aunt(?:ie|y)? uncle cousin niece nephew grand(?:mother|father|parents?|ma|pa|d?ad|son|daughter)
        nan(?:n?a)? relatives?"""
    ),
    "family members?",
)
_WHOSE = one_of(one_word_of("his her their my whose"), rf"(?:patient|pt|resident){APOSTROPHE}?s")
_WHICH = one_word_of("late own older elder younger eldest youngest maternal paternal twin")
_THEIR_RELATIVE = rf"{_WHOSE} (?:{_WHICH} )?{_RELATIVE}"
_A_RELATIVE = rf"(?:(?:{_WHOSE}|an?|both|two) |\A\W*|(?<=[,;:]\s)|(?<=and\s))(?:{_WHICH} )?{_RELATIVE}"
# "Her son had noticed bruising" and "her son has concerns about the fall" are about the patient.
_NOT_AN_ILLNESS = one_of(
    r"\w+ed (?!(?:hip|wrist|ankle)\b)",
    one_word_of(
        """been to not no seen found told said made left brought taken given gone spoken written rung put
        sent come heard met read"""
    )
    + r"\b",
    r"(?:\w+ ){0,2}(?:concerns?|questions?|worries|complaint|photos?|meeting)\b",
)
_ADVERB = one_word_of("since now just already earlier also previously repeatedly")
_HAS_ILLNESS = one_of(
    r"(?:ha[ds] )?(?:died|passed away)(?: \w+){0,4}? (?:of|from|with|after|following)",
    r"(?:ha[ds] )?suffer(?:s|ed)(?: from| with)?",
    "(?:was|is|were|ha[ds] been) (?:recently )?"
    "(?:diagnosed with|(?:being )?treated for|living with|in hospital with)",
    rf"(?:has|have|had)(?: had)?(?! (?:{_ADVERB} )?{_NOT_AN_ILLNESS})",
    r"(?:is|was|are|were)(?= (?:an? )?(?:diabetic|epileptic|asthmatic|hypertensive)\b)",
)
_BEFORE_THE_ILLNESS = phrases(
    rf"{_A_RELATIVE}(?P<aside>,? who)?(?: (?:also|both|recently|once))? {_HAS_ILLNESS}",
    rf"{_THEIR_RELATIVE}{APOSTROPHE}s(?: death (?:from|of))?(?P<owned>)",
    rf"lost {_THEIR_RELATIVE} to",
)
# With no verb, only a lasting illness is theirs. In "brought by his wife with chest pain", the pain is his.
_LASTING_ILLNESS = one_of(
    one_word_of(
        r"""diabet\w+ dementia epilep\w+ asthma\w* copd cancer strokes? hypertension depression psychosis
        angina osteoporosis arthritis parkinson\S* alzheimer\S*"""
    ),
    "heart (?:disease|failure|attack)",
    "atrial fibrillation",
)
_ONE_ILLNESS = rf"(?:(?!(?:patient|pt|him|her)\b)\w+ ){{0,2}}?{_LASTING_ILLNESS}"
_DASH_BEFORE_A_LONE_ILLNESS = rf"\s*[-:\u2013](?= {_ONE_ILLNESS}(?:[,;]| and\b|\W*\Z))"
_WITH_AN_ILLNESS = phrases(
    rf"(?<!\bby\s){_A_RELATIVE}(?: with| known|{_DASH_BEFORE_A_LONE_ILLNESS}) "
    rf"(?P<illnesses>{_ONE_ILLNESS}(?: and {_LASTING_ILLNESS})?)"
)
_AFTER_THE_ILLNESS = phrases(rf"in {_THEIR_RELATIVE}(?!{APOSTROPHE})", r"in the family(?! room)")
_OWNED_THING = re.compile(
    r"(?:\s+(?!(?:and|of|about|on|in|the|an?|was|is|\w+ed)\b)[\w-]+){0,2}", re.IGNORECASE
)

_HERE_AND_NOW = phrases(
    one_word_of(r"visit\w* today tonight overnight bedside witnessed"),
    "this (?:morning|afternoon|evening)",
    r"(?:in|on|at|outside) (?:the |our )?(?:\w+ )?"
    + one_word_of(
        "ward unit corridor hallway room lobby park lot lift elevator entrance toilet bathroom floor"
    ),
    r"at \d\d?[:.]?\d\d",
)
_NEXT_CLAUSE = phrases("so", "but", "(?:and|when) (?:he|she|they|the patient|today|now)")
_IS_MOTHER = re.compile(rf"(?:\W*|an?\s+){_MOTHER}\b", re.IGNORECASE)
_MATERNITY = phrases(
    one_word_of(
        r"""bab(?:y|ies) newborn neonat\w+ birth labou?r midwi\w+ ca?esarean section post-?partum
        postnatal antenatal pph \w*eclampsia obstetric\w* placenta\w* dystocia stillbirth perineal epidural
        maternity pregnan\w+ gestation\w* trimester ctg fo?etal breastfe\w+ lscs ventouse episiotomy lochia
        meconium contractions g\d\s?p\d"""
    ),
    r"deliver\w+(?! of)",
)


def relatives_conditions(sentence: str, *, in_maternity: Callable[[], bool]) -> Iterator[Span]:
    """Take a sentence, and yield each span of it that tells a relative's illness.

    `in_maternity` searches the whole text, so it is asked only where a mother is named.
    """
    for cue in _BEFORE_THE_ILLNESS.finditer(sentence):
        if not _is_the_event(cue, in_maternity=in_maternity):
            yield _illness_after(cue)
    for cue in _WITH_AN_ILLNESS.finditer(sentence):
        if not _is_the_event(cue, in_maternity=in_maternity):
            yield cue.span("illnesses")
    for cue in _AFTER_THE_ILLNESS.finditer(sentence):
        if not _happens_here(cue):
            yield backward_reach(cue)


def _is_the_event(cue: re.Match[str], *, in_maternity: Callable[[], bool]) -> bool:
    is_the_patient = bool(_IS_MOTHER.match(cue[0])) and in_maternity()
    return is_the_patient or _happens_here(cue)


def _happens_here(cue: re.Match[str]) -> bool:
    sentence = cue.string
    next_clause = _NEXT_CLAUSE.search(sentence, cue.end())
    return bool(_HERE_AND_NOW.search(sentence, 0, next_clause.start() if next_clause else len(sentence)))


def _illness_after(cue: re.Match[str]) -> Span:
    start, end = forward_reach(cue, Assertion.HISTORICAL)
    if cue["owned"] is not None:
        thing = _OWNED_THING.match(cue.string, start, end)
        assert thing
        return thing.span()
    comma = cue.string.find(",", start, end)
    if cue["aside"] and comma >= 0:
        return start, comma
    return start, end


def is_about_maternity(text: str) -> bool:
    """Take a text, and return whether a mother in it is likely to be the patient."""
    return bool(_MATERNITY.search(text))
