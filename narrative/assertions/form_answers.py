"""Answers that were pasted from a form.

In "Head injury: No Bleeding: Yes", the "No" denies what comes before it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from narrative.assertions.cues import BLANK, phrases
from narrative.assertions.denials import subject_in
from narrative.expressions import one_of, one_word_of
from narrative.sentences import Span
from narrative.starter_entities import conditions_in

_SEEN = one_word_of("seen noted observed reported apparent evident known identified found present")
_AS_FAR_AS_KNOWN = one_of(_SEEN, "obvious", "at[ ]present", "so[ ]far")
_DENIAL = one_of(
    rf"(?:no|none|nil)(?:[ ]{_AS_FAR_AS_KNOWN})?",
    r"not[ ](?:present|evident|suspected)",
    one_word_of("n neg negative -ve denie[sd] absent false 0/10"),
)
_OTHER_ANSWER = one_of(
    one_word_of(r"yes y true present positive \+ve unknown unsure n/a"),
    r"not[ ](?:known|applicable|assessed|checked|recorded)",
)
_ANSWER = re.compile(
    rf"""
    (?=\W) (?<=[\w)])
    (?:
        [ ]{{0,9}} (?: [:?=]{{1,2}} \s{{0,9}} (?:-[ ])? | [-\t|\u2013\u2014] [ \t]{{0,9}} | [(\[] )
        | (?: [ ]{{1,9}} | \r?\n ) (?= (?-i: Yes | No | YES | NO ) \b )
    )
    (?P<answer> (?P<denial>{_DENIAL}) | {_OTHER_ANSWER} )
    (?! [\w/] | -\w | \.?:?[ ]?\#?\d{{2}} | : | \.[ ]?\d\b(?![.)]) )  # but not "no-one" or "Bed No. 4"
    """,
    re.IGNORECASE | re.VERBOSE,
)
# An answer stands alone. In "Fall: no injury", the "no" begins a phrase.
_ANSWER_END = re.compile(
    r"""
    [ ]* (?: \Z | [-,;.!/|()\[\]\t\r\n\u2022\u2013\u2014] | \d+[.)] )
    | [ ]+ [A-Z][a-z]+ (?: [ ][a-z]+ ){0,4} [:?]  # the next question
    """,
    re.VERBOSE,
)
# So does one before a new statement, if a condition was asked about: "Head injury: No Vomiting twice".
_NEW_SUBJECT = phrases(one_word_of("but he she pt patient resident complain(?:s|ed|ing)"))
_USUALLY_DENIED = one_word_of("injur harm sign evidence obvious visible apparent further new other change")
_TELLS_MORE = one_word_of(r"to on in from since twice once overnight x[ ]?\d informed notified called")
_NEW_SENTENCE = re.compile(
    rf"""
    (?! (?i: {_USUALLY_DENIED} ) )
    [A-Z]\w+ (?: [ ] (?! (?:or|of|{_SEEN}) \b ) [a-z]+ ){{0,2}}?
    [ ] {_TELLS_MORE} \b
    """,
    re.VERBOSE,
)
_NEXT_QUESTION = re.compile(r"(?: +[\w/'()]+){1,8}")
_QUESTION_MARK = re.compile(r" *[:?=]")
_NEVER_BEGINS_A_PHRASE = re.compile(r"yes|none(?! of)|absent(?= +(?-i:[A-Z]))", re.IGNORECASE)
_UNTICKED = re.compile(r"(?:\[ ?\]|\u2610) *(?P<question>[^\[\]\u2610-\u2612\n,;.]{1,60})")

_BEFORE_QUESTION = re.compile(r"[,;.!?|\n\t]|\s-|:\s*\S+(?=\s+\w)|:")
# A capital shows where a question starts, when nothing else does: "Fell in bay Head injury: No".
_SENTENCE_CASE = re.compile(r"(?<=\s)[A-Z][a-z]+(?:\s+[a-z]\S*)*\s*\Z")
_TITLE_CASE = re.compile(r"(?:\b[A-Z]\w+\s+(?:(?:of|or|and|to)\s+)?)+\Z")
# "Fall witnessed: No" is about a fall that happened.
_ABOUT_ITS_HANDLING = phrases(
    one_word_of(
        """witnessed reported documented recorded escalated treated reviewed assessed controlled stopped
        managed dressed photographed completed done given informed preventable avoidable assisted resolved
        healed excluded"""
    ),
    "ruled out",
    "on admission",
)
_LONGEST_QUESTION = 80  # This is in characters.


@dataclass(frozen=True)
class Answer:
    """An answer's `span`, from the end of its question, and whether it is a denial."""

    span: Span
    is_denial: bool


def answers_in(text: str) -> list[Answer]:
    """Take a text, and return its answers in order."""
    answers: list[Answer] = []
    # Whether a word is an answer can depend on the next one, so the last is settled first.
    for match in reversed(list(_ANSWER.finditer(text))):
        following = answers[-1] if answers else None
        if _stands_alone(match, following):
            answers.append(Answer(match.span(), is_denial=bool(match["denial"])))
    return answers[::-1]


def _stands_alone(match: re.Match[str], following: Answer | None) -> bool:
    text = match.string
    if _ANSWER_END.match(text, match.end()) or _NEVER_BEGINS_A_PHRASE.match(text, match.start("answer")):
        return True
    if _begins_a_statement(text, match.end() + 1) and _asks_about_a_condition(text, match.start()):
        return True
    if following is None:
        return False
    next_question_end, _ = following.span
    return bool(_NEXT_QUESTION.fullmatch(text, match.end(), next_question_end))


def _begins_a_statement(text: str, start: int) -> bool:
    return bool(_NEW_SUBJECT.match(text, start) or _NEW_SENTENCE.match(text, start))


def _asks_about_a_condition(text: str, question_end: int) -> bool:
    """A fall is more often a heading than a question: "Fall: No Bruising to head"."""
    if not _QUESTION_MARK.match(text, question_end):
        return False
    before = (max(question_end - _LONGEST_QUESTION, 0), question_end)
    return any(end == question_end and name != "fall" for (_, end), name in conditions_in(text, before))


def denied_questions(text: str, answers: list[Answer]) -> Iterator[Span]:
    """Take a text and its answers, and yield the span of each thing that an answer or an empty box denies."""
    for question in _questions_answered_no(text, answers):
        if not _ABOUT_ITS_HANDLING.search(text, *question):
            yield subject_in(text, question)


def _questions_answered_no(text: str, answers: list[Answer]) -> Iterator[Span]:
    previous_end = 0
    for answer in answers:
        question_end, answer_end = answer.span
        if answer.is_denial:
            earliest = max(previous_end, question_end - _LONGEST_QUESTION)
            yield _question_start(text, earliest, question_end), question_end
        previous_end = answer_end
    for box in _UNTICKED.finditer(text):
        yield box.span("question")


def _question_start(text: str, start: int, end: int) -> int:
    for separator in _BEFORE_QUESTION.finditer(text, start, end):
        start = separator.end()
    capital = _SENTENCE_CASE.search(text, start, end)
    if capital is None:
        return start
    is_one_word = len(capital[0].split()) == 1
    earlier_capitals = _TITLE_CASE.search(text, start, capital.start()) if is_one_word else None
    return (earlier_capitals or capital).start()


def without_answers(text: str, answers: list[Answer]) -> str:
    """Take a text and its answers, and return one of the same length in which each only ends its sentence.

    The questions that were answered "no" go too, so that "Fracture ruled out: No" rules nothing out.
    """
    characters = list(text)
    for start, end in _questions_answered_no(text, answers):
        characters[start:end] = BLANK * (end - start)
    for answer in answers:
        start, end = answer.span
        characters[start:end] = ":!".ljust(end - start)
    return "".join(characters)
