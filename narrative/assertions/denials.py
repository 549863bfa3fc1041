"""Which of the words that a denial reaches are denied.

"No dressing on the ulcer" denies the dressing. The ulcer only says where, and is taken for granted.
"""

import re
from collections.abc import Iterator

from narrative.assertions.cues import BLANK, EVIDENCE_WITH_AN_ASIDE, NOT, NOT_SEEN, phrases
from narrative.expressions import APOSTROPHE, one_of, one_word_of
from narrative.sentences import Span

_PREPOSITION = one_word_of(
    """on in at to for from with within by near beside over under around about regarding re during since
    following post after before into onto against across through throughout towards? as per
    covering surrounding"""
)
_DEFINITE = one_of(
    one_word_of("the this these his her their my our"), rf"(?:patient|pt|resident){APOSTROPHE}s"
)
# Something is done about a condition that is there: "no record of bleeding", "not told of fall".
_DEALING = one_word_of(
    """documentation record recording handover assessments? escalation review monitoring management treatment
    recognition notification investigation recollection memory knowledge awareness photos? photographs?
    witness(?:es)? aware informed notified told advised warned control"""
)
_DEALING_STEM = one_word_of(
    """notic recogni[sz] reali[sz] treat escalat document record prevent manag assess witness review monitor
    controll? stopp? spott? address dress check flagg? mention investigat examin diagnos reliev correct revers
    swabb? photograph recall remember consider suspect"""
)
_DEALT_WITH = f"{_DEALING_STEM}(?:e|ed|ing)?"
_SETTING = phrases(_PREPOSITION, _DEFINITE, f"{_DEALING} (?:of|that)", _DEALT_WITH, f"{BLANK}+")
_IS_DEALING = phrases(f"{_DEALING} (?:of|that)", _DEALT_WITH)
_DENIES_A_VERB = phrases(NOT, "no longer")
# Unlike a place, a reason can be a list: "no treatment for pain or nausea".
_RUNNING_SETTING = phrases(one_word_of("for about regarding re since following post during"))

# These have a preposition or an article, and yet pass the denial on: "nothing to suggest a fracture".
_FINDING_VERB = one_word_of("suggest indicate support show be have represent cause develop")
_PASSES_DENIAL_ON = phrases(
    f"to {_FINDING_VERB}",
    one_word_of(
        "evidence concerns? concerning suspicio(?:n|us) worrisome criteria positive significant typical"
    )
    + " for",
    one_word_of(r"consistent compatible associated diagnosed present\w* problems? issues? trouble") + " with",
    r"(?:suffer|sustain)\w* from",
    r"(?:result\w*|be|been|is|was|were) in",
    "in keeping with",
    EVIDENCE_WITH_AN_ASIDE,
    "concerns? (?:about|regarding|re)",
    "(?:mild|moderate) to",
    "post " + one_word_of("op operative partum natal surgical"),
    "(?:lead|come|came) to",
    "the (?:following|presence|development|onset|feeling)",
    rf"{_PREPOSITION}(?= (?:\w+ )?any\b)",
)
# So do some words straight after the cue: "not in pain", "no witnessed seizure".
_AFTER_NOT = re.compile(r"\s*(?:\w+ly\s+)?(?:in|on|at)\b", re.IGNORECASE)
_AFTER_NO = re.compile(r"\s*(?:(?:any|further|other|\w+ly)\s+)?\w+ed\b", re.IGNORECASE)
# In "I don't believe the patient fell", the article opens a clause and not a setting.
_BELIEVES = one_word_of("believed? think thought feel felt appears? seems?")
_DOUBTS_A_CLAUSE = re.compile(
    rf"\s*(?:\w+ly\s+)?{_BELIEVES}\s+(?:that\s+)?(?:the|this|our|my|his|her)\s+"
    r"(?:patient|pt|resident|client|lady|gentleman|child|baby|mother|father)\s",
    re.IGNORECASE,
)

# A condition can be part of another thing's name: "no falls risk assessment", "no pain relief".
_MEASURE = phrases(
    one_word_of(
        """assessments? screen(?:ing)? plans? charts? protocols? pathways? bundles? six scores? precautions?
        prevention prophylaxis relief alarms? sensors? mats? signs?(?=\\s+(?:on|above|displayed)) kits? box
        trolley team nurse forms? checklists? policy training huddle management treatment medications? meds
        review monitoring care documentation obs observations"""
    )
)

_NEXT_ITEM = re.compile(r",\s*|\s+(?=(?:or|nor|and)\b)", re.IGNORECASE)
_ANOTHER_VERB = phrases("n?or " + one_word_of("sustain suffer have lose develop fall faint vomit bleed"))
_OWN_DENIAL = phrases("no", "nil", "denies", NOT)
_LAST_ITEM = re.compile(r"\b(?:or|nor)\b", re.IGNORECASE)
# A list names things. An item that describes one is a new statement: "no fracture, bruising to left hip".
_DESCRIPTION = phrases(
    _PREPOSITION,
    _DEFINITE,
    one_word_of(r"an? small large minor slight mild some only just twice ongoing still unwitnessed x?\d\w*"),
)
_IS_NOT_SEEN = phrases(f"(?!not (?:present|evident)){NOT_SEEN}")
# What "was not seen until morning" was there to be seen.
_TOO_LATE = one_word_of(r"until by in\s+time initial(?:ly)? original admission first earlier promptly")
_MISSED = re.compile(rf"[^,;]*?\b(?:{_TOO_LATE}|for\s+\w+\s+(?:hours|days))\b", re.IGNORECASE)
_STARTS_DEFINITE = re.compile(rf"\s*(?:{_DEFINITE}|fall)\b", re.IGNORECASE)
# What is denied may come after its setting: "after the fall a fracture was ruled out".
_OPENING_SETTING = re.compile(rf"\s*{_PREPOSITION}\s+(?:(?:{_DEFINITE}|an?)\s+)?\S+", re.IGNORECASE)
_OPENING_ARTICLE = re.compile(rf"\s*{_DEFINITE}\b", re.IGNORECASE)
_SUBJECT_IS_THE_PATIENT = re.compile(
    r"\W*(?:\w+\s+)?the\s+(?:patient|pt|resident)\b(?!\W?s\b)", re.IGNORECASE
)


def denied_after(cue: re.Match[str], reach: Span) -> Iterator[Span]:
    """Take a denial that was found in a sentence and its reach, and yield the span of each thing denied."""
    sentence = cue.string
    reach_start, reach_end = reach
    next_denial = _OWN_DENIAL.search(sentence, reach_start, reach_end)
    if next_denial:
        reach_end = next_denial.start()

    doubt = _DOUBTS_A_CLAUSE.match(sentence, reach_start, reach_end)
    if doubt:
        reach_start = doubt.end()

    passes_denial_on = _AFTER_NOT if _DENIES_A_VERB.fullmatch(cue[0]) else _AFTER_NO
    for number, (start, end) in enumerate(_items(sentence, (reach_start, reach_end))):
        if number > 0 and _is_new_statement(sentence, (start, end), reach_end):
            return
        opening = passes_denial_on.match(sentence, start, end) if number == 0 else None
        denied_start, denied_end = _without_setting(sentence, opening.end() if opening else start, end)
        if opening:
            yield opening.span()
        yield denied_start, denied_end
        if denied_end < end and not _list_resumes(cue, denied_end, reach_end):
            return


def denied_before(cue: re.Match[str], reach: Span) -> Iterator[Span]:
    """Take a denial that follows its subject and its reach, and yield the span of what is denied, if any."""
    sentence = cue.string
    start, end = reach
    if _IS_NOT_SEEN.fullmatch(cue[0]):
        was_missed = _STARTS_DEFINITE.match(sentence, start) or _MISSED.match(sentence, cue.end())
        if was_missed:
            return
    yield subject_in(sentence, (start, end))


def subject_in(text: str, span: Span) -> Span:
    """Take a text and the span of a phrase, and return the part that names what the phrase is about."""
    start, end = span
    for opening in (_OPENING_SETTING, _SUBJECT_IS_THE_PATIENT, _OPENING_ARTICLE):
        skipped = opening.match(text, start, end)
        if skipped:
            start = skipped.end()
    return _without_setting(text, start, end)


def _items(sentence: str, reach: Span) -> Iterator[Span]:
    start, end = reach
    for separator in _NEXT_ITEM.finditer(sentence, start, end):
        yield start, separator.start()
        start = separator.end()
    yield start, end


def _is_new_statement(sentence: str, item: Span, reach_end: int) -> bool:
    start, end = item
    is_in_a_list = _LAST_ITEM.search(sentence, start, reach_end)
    return not is_in_a_list and bool(_DESCRIPTION.search(sentence, start, end))


def _list_resumes(cue: re.Match[str], setting_start: int, reach_end: int) -> bool:
    """It does in "no pain on movement or swelling", but not in "did not respond to the pain or bleeding"."""
    if _DENIES_A_VERB.fullmatch(cue[0]):
        return bool(_ANOTHER_VERB.search(cue.string, setting_start, reach_end))
    if _RUNNING_SETTING.match(cue.string, setting_start):
        return False
    return bool(_LAST_ITEM.search(cue.string, setting_start, reach_end))


def _without_setting(text: str, start: int, end: int) -> Span:
    passing = [phrase.span() for phrase in _PASSES_DENIAL_ON.finditer(text, start, end)]
    for setting in _SETTING.finditer(text, start, end):
        if not any(first <= setting.start() < last for first, last in passing):
            # A verb is itself denied, though its object is not.
            end = setting.end() if _IS_DEALING.fullmatch(setting[0]) else setting.start()
            break
    measure = _MEASURE.search(text, start, end)
    if measure:
        start = measure.start()
    return start, end
