"""How far along its sentence a cue reaches."""

import re

from narrative.assertions.cues import HISTORY, NOT, phrases
from narrative.assertions.kinds import Assertion
from narrative.expressions import one_of, one_word_of
from narrative.sentences import Span

# Each of the following ends the reach of a forward cue.
_NEW_SUBJECT = one_of("he", "she", "they", "we", "i", "it", "there", "the patient", "patient", "pt")
_NEW_PREDICATE = one_word_of("is was has had were got")
_TURNING_WORD = phrases(
    one_word_of("but however although though yet except despite"),
    one_of("apart from", "aside from", "other than"),
    one_word_of("because so hence therefore thus then which who when while whilst until after before"),
    one_of("secondary to", "due to", "(?:cause|source|etiology|reason) (?:of|for)"),
    one_of("(?:resulting|resulted) in", "causing", "(?:leading|led|contributed) to", "positive for"),
    r"(?<!\bat\s)presents?",
    one_word_of("presented presenting complain(?:s|ed|ing)? now today tonight found"),
    rf"(?<=,\s){HISTORY}",
    f"and (?:{_NEW_SUBJECT}|{_NEW_PREDICATE})",
)
_PUNCTUATION = re.compile(
    rf"""
    [;)|\u2022\u2013\u2014\u2026] | \s[-*] | -\s | -- | \.\.
    | (?<=[a-z]{{3}}) [.!?] (?=[a-z]{{3}})  # a stop with no space after it
    | ,\s* (?= (?: he|she|they|we|i|it|there|(?:the\s+)?patient|pt ) \b )  # a comma before a new subject
    | ,\s* (?= {_NEW_PREDICATE} \b )
    | (?-i: (?<=[a-z]) \s+ [A-Z][a-z]+ (?:\s[a-z]+){{0,2}} : )  # a form's next question
    | , (?= [^,]{{1,40}} : \Z )  # or one in lower case, whose answer ended the sentence
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A new verb ends a list: "no rails in place, fell out of bed".
_NEXT_VERB = re.compile(
    r"""
    (?: , | \band\b ) \s+
    (?:
        fell | slid | bled | got | went | took | became | sustained | suffered | developed | c/o
        # A word in "-ed" is a verb, and no adjective, if one of these follows it.
        | [a-z]{3,}ed (?= \s* (?: [,.] | \Z | (?:on|in|to|out|off|from|at|an?|the|his|her) \b ) )
    ) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# So does a new subject: "no allergy band, anaphylaxis followed".
_NEXT_SUBJECT = re.compile(
    r"(?:,|\band)\s+ (?:\w+\s+){1,3} (?:followed|occurred|developed|resulted|started|began) \b",
    re.IGNORECASE | re.VERBOSE,
)
# Notes often leave the comma out: "rails not up pt fell".
_PATIENT_DOES = re.compile(
    r"""
    \b (?P<word_before> \w+ ) [\s.]+
    (?P<clause>
        (?:the\s+)? (?:he|she|pt|patient|resident) \s+
        (?: fell | slipped | collapsed | vomited | sustained | c/o | had\s+a\s+fall ) \b
        | pt \s+ (?:ha[ds]|is|was|in|became|developed) \b  # Only in shorthand do these show a lost comma.
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
# After one of these the clause is what is denied: "no sign that she fell".
_LEADS_INTO_A_CLAUSE = phrases(
    one_word_of(
        """that think thought believed? feel felt appears? seems? suggests? shows? say said mean like
        evidence signs? indication suggestion suspicion other"""
    )
)
# Some denials are set phrases, which begin no list: "no known allergies, rash since noon", "no harm fall".
_END_OF_A_SET_PHRASE = re.compile(
    r"(?: (?<=known\sallergies) | (?<=drug\sallergies) ) , | (?: (?<=\bharm\s) | (?<=\binjury\s) ) fall\b",
    re.IGNORECASE | re.VERBOSE,
)
# In "did not call and fell" a verb's "not" ends with its clause, where "no" runs on along a list.
_ENDS_WITH_ITS_CLAUSE = re.compile(
    one_of(NOT, "without", "almost", "nearly", "previous", "prior"), re.IGNORECASE
)
_CLAUSE_END = re.compile(r"\band\b|,(?![^.]*\bor\b)", re.IGNORECASE)
# A history is a list of nouns, so any verb ends it: "a history of dementia, had a fall".
_COMMON_VERBS = one_word_of("ha[ds] was is were fell got developed sustained suffered became admitted")
_ANY_VERB = re.compile(rf"\b{_COMMON_VERBS}\b", re.IGNORECASE)

# A backward cue reaches to the start of its own item in a list.
_LIST_ITEM_START = re.compile(r"[,;]|\b(?:and|but|with)\b", re.IGNORECASE)
# With a plural verb it takes in both halves of "fracture and dislocation were ruled out".
_PLURAL_VERB = re.compile(r"(?:are|were|have)\b", re.IGNORECASE)
_PLURAL_SUBJECT_START = re.compile(r"[,;]|\b(?:but|with)\b|\band\b(?!(?:\s+\w+){1,3}\s*\Z)", re.IGNORECASE)
_CLAUSE_START = re.compile(
    r"[;|\u2022]|\s-(?=\w)|\b(?:however|so|then|although)\b|[a-z]{3}\.(?=[a-z]{3})", re.IGNORECASE
)

# These words belong to the cue, and so stop nothing: "did not complain of pain".
_REST_OF_CUE = re.compile(
    r"""
    [\s:\u2013\u2014-]*
    (?: yet\b \s* )? (?: (?:been\s+)? (?: complain\w* | present\w*\s+with | found\s+to ) )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEAST_REACH = 2  # Nothing within this many characters of a cue stops it.


def forward_reach(cue: re.Match[str], assertion: Assertion) -> Span:
    """Take a cue that was found in a sentence and what it asserts, and return the span that it reaches."""
    stoppers = [_TURNING_WORD, _PUNCTUATION, _NEXT_VERB, _NEXT_SUBJECT, _END_OF_A_SET_PHRASE]
    if _ENDS_WITH_ITS_CLAUSE.fullmatch(cue[0]):
        stoppers.append(_CLAUSE_END)
    if assertion == Assertion.HISTORICAL:
        stoppers.append(_ANY_VERB)

    sentence = cue.string
    rest_of_cue = _REST_OF_CUE.match(sentence, cue.end())
    assert rest_of_cue
    end = len(sentence)
    for stopper in stoppers:
        stop = stopper.search(sentence, rest_of_cue.end())
        if stop:
            end = min(end, stop.start())
    if assertion == Assertion.NEGATED:
        end = _before_the_patient_does(sentence, (cue.end(), end))
    return cue.end(), end


def _before_the_patient_does(sentence: str, reach: Span) -> int:
    _, end = reach
    for match in _PATIENT_DOES.finditer(sentence, *reach):
        if not _LEADS_INTO_A_CLAUSE.fullmatch(match["word_before"]):
            return match.start("clause")
    return end


def backward_reach(cue: re.Match[str]) -> Span:
    """Take a cue that was found in a sentence, and return the span before it that it reaches."""
    item_start = _PLURAL_SUBJECT_START if _PLURAL_VERB.match(cue[0]) else _LIST_ITEM_START
    before = cue.string[: cue.start()]
    separators = [*item_start.finditer(before), *_CLAUSE_START.finditer(before)]
    ends = [separator.end() for separator in separators if separator.end() <= cue.start() - _LEAST_REACH]
    return max(ends, default=0), cue.start()
