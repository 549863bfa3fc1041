"""The words that deny something, put it in the past or suppose it, and those that only look as if they do."""

import re

from narrative.assertions.kinds import Assertion
from narrative.expressions import APOSTROPHE, one_of, one_word_of
from narrative.sentences import number_signs


def phrases(*alternatives: str) -> re.Pattern[str]:
    """Take expressions, and return a pattern for any of them as whole words, in any case.

    A space in them stands for any run of white space.
    """
    any_phrase = one_of(*alternatives).replace(" ", r"\s+")
    return re.compile(rf"(?<![\w/]){any_phrase}(?![\w/]|-\w)", re.IGNORECASE)


NOT = one_of(
    "not",
    "never",
    rf"\w+n{APOSTROPHE}t",
    "cannot",
    one_word_of("didnt doesnt wasnt hasnt isnt cant couldnt"),
)
BLANK = "_"  # It stands for each character of words that are no cue.
HISTORY = one_word_of("history hx pmhx? pmsh pshx? phx fhx? fmhx?")
_AT_SENTENCE_END = r"(?=\W*\Z)"
_NOT_PASSIVE = "".join(rf"(?<!\b{verb}\s)" for verb in ("is", "are", "was", "were", "been", "be"))
# In "the scan ruled out a fracture", what is ruled out comes after.
_TEST = one_word_of(
    r"x-?rays? xr cxr ct ctpa mri scans? ultrasound imaging tests? bloods doctors? team \w+gram"
)
_RULES_OUT = one_of("rule[ds] out", "exclude[ds]")
_RULES_OUT_WHAT_FOLLOWS = one_of(
    # In "the scan ruled a fracture out", it comes in the middle.
    rf"{_NOT_PASSIVE}rule[ds](?= (?!out\b)(?:[\w-]+ ){{1,5}}?out\b(?! of\b))",
    rf"{_NOT_PASSIVE}{_RULES_OUT}(?= (?:an?|any)\b)",
    rf"{_TEST} (?:has |have )?{_RULES_OUT}(?= \w)",
)
# In "no evidence at present of infection" the aside is part of the cue, so that it stops nothing.
_EVIDENCE = one_word_of("evidence signs? symptoms? features indications? suggestion complaints? reports?")
_OPENS_AN_ASIDE = one_word_of("at on in from during since after so thus as to")
# After some words, "of" belongs to the aside: "at the time of the fall". A record may lack what happened.
_NOT_IN_AN_ASIDE = one_of(
    "(?:at|the) time of",
    one_word_of("site area day end start case view because or and but notes records? chart handover"),
)
EVIDENCE_WITH_AN_ASIDE = (
    rf"{_EVIDENCE},? (?={_OPENS_AN_ASIDE}\b)(?:(?!{_NOT_IN_AN_ASIDE}\b)[\w/-]+,? ){{1,6}}?of"
)
_KIND_OF_EVIDENCE = one_word_of("any obvious clear clinical visible further other new definite")

# These apply to the words after them.
FORWARD_CUES = {
    Assertion.NEGATED: phrases(
        f"(?:no|nil|without) (?:{_KIND_OF_EVIDENCE} )*{EVIDENCE_WITH_AN_ASIDE}",
        "no longer",
        "no",
        NOT,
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
        _RULES_OUT_WHAT_FOLLOWS,
        "fail(?:s|ed) to (?:show|reveal|demonstrate)",
        "resolution of",
        "rather than",
    ),
    Assertion.HYPOTHETICAL: phrases(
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
    Assertion.HISTORICAL: phrases(
        f"(?:past (?:medical )?)?{HISTORY}(?: of| (?:is |was )?(?:significant|positive|notable) for)?",
        "f?h/o",
        "previous(?:ly)?",
        "prior(?! to)",
        "status post",
        "s/p",
        "background of",
        "b/g(?: of)?",
    ),
}

# These apply to the words before them.
_DISMISSED = one_of(r"(?:ruled out|excluded)(?! (?:an?|any)\b)", "absent", "resolved", r"denied(?!\s+\w)")
NOT_SEEN = "not " + one_word_of("seen present found identified noted detected appreciated observed evident")
BACKWARD_CUES = {
    Assertion.NEGATED: phrases(
        f"(?:(?:is|are|was|were|has|have) )?(?:been )?{_DISMISSED}",
        "(?:is|are|was|were) negative(?! for)",
        f"negative{_AT_SENTENCE_END}",
        f"(?:none|nil|no){_AT_SENTENCE_END}",
        NOT_SEEN,
    ),
    Assertion.HISTORICAL: phrases(
        r"(?:\w+ )?(?:years?|months?) ago",
        "last year",
        "in the past",
        "as a child",
        "runs? in (?:the|his|her|their) family",
    ),
}

# This holds what it denies.
_SYMPTOM = one_word_of("pain seizure fit fever infection cancer injury")
FREE_OF = phrases(rf"(?:chest )?{_SYMPTOM}[-\s]free(?! (?:of|from|fluid|air|gas|flow))")

_HEDGE = one_of(
    r"\w+ly",
    one_word_of("yet be been being have had get as so far still ever even quite altogether able possible to"),
    "100%",
    "at (?:this (?:stage|point|time)|present)",
)
_STILL_OWED = one_of(
    NOT,
    one_word_of("must should will would can could may might being awaiting pending needs? nobody"),
    "to(?! have)",
    "no[-\\s]one",
)
_SETTLED = one_of(
    r"rul(?:e[ds]?|ing)(?:-| (?:\w+ ){0,3}?)out", "r/o", "exclude[ds]?", "discount(?:ed)?", "resolved?"
)
# "No longer in pain" denies the pain, but "no longer responding to pain" does not.
_STATE_THAT_ENDED = one_of(
    one_word_of(
        r"""in has have having had feels? feeling complain\w* reports? reporting c/o experienc\w+ suffer\w*
        shows? showing any bleeding vomiting seizing fitting wheezing choking confused delirious agitated
        drowsy dizzy breathless nauseous nauseated febrile pyrexial septic hypo\w+ hyper\w+ tachy\w+"""
    )
    + r"\b",
    "short of breath",
)
_FALSE_CUES = phrases(
    # What has still to be ruled out may be there.
    f"{_STILL_OWED},? (?:(?:has|{_HEDGE}),? ){{0,5}}{_SETTLED}",
    rf"(?:part(?:ial)?ly|only|wrongly|incorrectly|mistakenly|prematurely) {_SETTLED}",
    f"{NOT} (?:witnessed|relieved|controlled|helped|improved)",
    f"(?:cannot|can{APOSTROPHE}?t|could not|couldn{APOSTROPHE}?t) believe",
    rf"{NOT} (?:yet |been )?{_SYMPTOM}[-\s]free",
    "no (?:improvement|relief|response|reduction)",
    "no (?:(?:significant|interval|further) )*(?:change|increase)",
    "not (?:only|necessarily|certain|sure|clear|known(?! to))",
    "without (?:any )?(?:difficulty|contrast)",
    r"gram[-\s]negative",
    r"\Ano(?=\.\s*\d)",
    "no (?:one|doubt)",
    f"no longer(?! {_STATE_THAT_ENDED})",
    "social history",
    "history of present(?:ing)? (?:illness|complaint)",
    "history and physical",
    "history taking",
)

# The same goes for "neither sepsis nor stroke has been excluded", and "until a fracture is ruled out".
_UNSETTLED_CLAUSE = phrases(f"(?:neither|until|unless|before|once|whether) [^,;]{{1,60}}?{_SETTLED}")


def without_false_cues(sentence: str) -> str:
    """Take a sentence, and return one of the same length, with what only looks like a cue blanked out."""
    sentence = _FALSE_CUES.sub(_blanked, sentence)
    return _UNSETTLED_CLAUSE.sub(_blanked, sentence)


def without_number_signs(text: str) -> str:
    """Take a text, and return one of the same length, with the "No." of "Bay No. 4" blanked out."""
    pieces = []
    reached = 0
    for sign in number_signs(text):
        pieces += [text[reached : sign.start()], _with_last_word_blanked(sign)]
        reached = sign.end()
    return "".join(pieces) + text[reached:]


def _with_last_word_blanked(words: re.Match[str]) -> str:
    before, space, last_word = words[0].rpartition(" ")
    return before + space + BLANK * len(last_word)


def _blanked(false_cue: re.Match[str]) -> str:
    return BLANK * len(false_cue[0])
