"""Reading the grade of harm that a cell states, among whatever other words and numbers it has."""

import re

from ontology.text import fold, squash
from pse_reporting.events.harm import is_graded, is_worse, worst
from pse_reporting.events.models import Harm

_GRADES: dict[str, str] = {
    "none": Harm.NONE,
    "nil": Harm.NONE,
    "noharm": Harm.NONE,
    "unharmed": Harm.NONE,
    "uninjured": Harm.NONE,
    "low": Harm.MILD,
    "lowharm": Harm.MILD,
    "mild": Harm.MILD,
    "mildharm": Harm.MILD,
    "minimal": Harm.MILD,
    "minor": Harm.MILD,
    "moderate": Harm.MODERATE,
    "moderateharm": Harm.MODERATE,
    "severe": Harm.SEVERE,
    "severeharm": Harm.SEVERE,
    "death": Harm.DEATH,
    "deceased": Harm.DEATH,
    "died": Harm.DEATH,
    "fatal": Harm.DEATH,
    "fatality": Harm.DEATH,
    "unknown": Harm.UNKNOWN,
    "notknown": Harm.UNKNOWN,
    "harmnotknown": Harm.UNKNOWN,
}
# These are grades of other scales, which do not map one to one. A person confirms each.
_LIKELY_GRADES: dict[str, str] = {
    "insignificant": Harm.NONE,
    "negligible": Harm.NONE,
    "slight": Harm.MILD,
    "medium": Harm.MODERATE,
    "critical": Harm.SEVERE,
    "extreme": Harm.SEVERE,
    "major": Harm.SEVERE,
    "serious": Harm.SEVERE,
    "catastrophic": Harm.DEATH,
}
_ANY_GRADES = _GRADES | _LIKELY_GRADES

_WORDS_FOR_HARM = {"harm", "harms", "injury", "injuries"}
# Beside a grade these words leave it what it is.
_EXTRA_WORDS = _WORDS_FOR_HARM | {
    *("physical", "psychological", "emotional", "temporary", "permanent", "short", "long", "term"),
    *("actual", "apparent", "obvious", "detectable", "caused", "sustained", "occurred"),
    *("category", "cat", "class", "degree", "grade", "level", "score", "severity", "sac"),
    *("patient", "resident", "staff", "of", "to", "the", "as", "or", "ii", "iii", "iv"),
    *("regraded", "upgraded", "downgraded", "now", "later", "near", "miss"),
}
_NEGATIONS = {"no", "non", "not", "without"}
_LEADING_TO = {"cause", "causing", "in", "lead", "leading", "result", "resulting"}
_BETWEEN_PARTS = re.compile(r"[()\[\]:;,/|=>\n\u2013\u2014]|\s-|-\s")
_WORD = re.compile(r"[^\W\d_]+")
# Beside these a grade is the harm that could have been done.
_DID_NOT_HAPPEN = re.compile(r"near\W*miss|\b(potential|prevented|avoided|averted)\b|[:=]\s*(no|false)$")
# These overtake a grade without naming another.
_OVERTAKEN = re.compile(r"(re|up|down)-?graded\W+(to |as )?(\w+ )?\d\b(?![./-])|passed away")


def stated_grade(text: str) -> str | None:
    """The grade, if the text plainly gives just one. It may go on to explain it, as Datix's grades do."""
    parts = [words for words in map(_telling_words, _BETWEEN_PARTS.split(text)) if words]
    if not parts:
        return None
    grades = ["".join(words) for words in parts if "".join(words) in _ANY_GRADES]
    opens_with_a_grade = "".join(parts[0]) in _ANY_GRADES
    is_on_our_scale = any(grade in _GRADES for grade in grades)
    agree = len({_ANY_GRADES[grade] for grade in grades}) == 1
    if not (opens_with_a_grade and is_on_our_scale and agree):
        return None
    grade = _ANY_GRADES[grades[0]]
    if grade != Harm.NONE and _DID_NOT_HAPPEN.search(fold(text)):
        return None
    if grade != Harm.DEATH and _OVERTAKEN.search(fold(text)):
        return None
    if any(is_worse(mentioned, than=grade) for mentioned in mentioned_grades(text)):
        return None
    return grade


def likely_grade(text: str) -> str:
    """The worst that the text mentions, or "". It is for a person to confirm."""
    if squash(text) == "nearmiss":
        return Harm.NONE
    return worst("", *mentioned_grades(text))


def mentioned_grades(text: str) -> set[str]:
    """Each grade that a word of the text points to, unless that word is denied."""
    grades = set()
    for part in _BETWEEN_PARTS.split(text):
        previous = ""
        for word in _telling_words(part):
            grade = _ANY_GRADES.get(word, "")
            if is_graded(grade) and previous not in _NEGATIONS:
                grades.add(grade)
            if word not in _LEADING_TO:
                previous = word
    return grades


def _telling_words(part: str) -> list[str]:
    """Its words, without numbers, single letters and those that do not change a grade."""
    words = _WORD.findall(fold(part))
    telling = [word for word in words if len(word) > 1 and word not in _EXTRA_WORDS]
    if telling == ["no"] and not _WORDS_FOR_HARM.isdisjoint(words):
        return ["none"]
    return telling
