"""What a question asks, leaving the words that say of which events for the caller to link."""

import re
from dataclasses import dataclass
from enum import StrEnum

from narrative.sentences import Span
from patterns.named_days import NUMBER


class Asks(StrEnum):
    """The kind of answer that a question wants."""

    GOES_WITH = "goes_with"
    TRIED = "tried"
    EVENTS = "events"
    RATE = "rate"
    SHARE = "share"
    TREND = "trend"
    COMPARISON = "comparison"
    BREAKDOWN = "breakdown"


class By(StrEnum):
    """What a breakdown has a row for."""

    UNIT = "unit"
    SITE = "site"
    SUBJECT = "subject"
    FACTOR = "factor"
    AREA = "area"
    DRUG = "drug"
    HARM = "harm"
    KIND = "kind"
    WEEKDAY = "weekday"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


@dataclass(frozen=True)
class Intent:
    """What a question wants.

    Attributes:
        asks: The kind of answer.
        spans: Where the words that said so are in its text. Words that ask for something else are not
            among them, so that the caller can tell that they were left.
        by: What a breakdown has a row for.
    """

    asks: Asks
    spans: list[Span]
    by: By | None = None


def _any_of(*phrases: str) -> re.Pattern[str]:
    """A space in a phrase stands for any number of spaces or hyphens."""
    alternatives = "|".join(phrases).replace(" ", "(?:[ -]+)")
    return re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)", re.IGNORECASE)


_QUESTION_WORD = re.compile(
    r"\W*(?:what|whats|why|which|where|when|who|how|have|has|did|do|does|is|are|was|were|show|can|could)\b",
    re.IGNORECASE,
)

_HOW_MANY = _any_of("how (?:many|often|common|frequent(?:ly)?)")
_COUNT = _any_of("(?:numbers?|counts?|totals?)(?: of)?")
_LIST = _any_of(
    "show",
    "list",
    "(?:which|what) (?:events|reports|incidents)",
    "(?:is|are|was|were) there",
    "(?:have|has) there been",
    "(?:have we had|did we have|do we have)",
    r"^\W*any",
    "(?:has|did|was) any(?:one|body)",
)
_LATEST = _any_of(
    "when (?:was|did we have) (?:the|our) (?:last|latest|most recent)",
    "when did we last have",
    "(?:the|our) (?:latest|most recent)",
)
_RATE = _any_of(r"rates?", r"per (?:1,?000 |(?:a )?thousand )?(?:occupied )?(?:bed|patient) ?days?")
_SHARE = _any_of("proportion", "percentage", "per ?cent", "share", "fraction", r"(?<=what\s)%")
_TRIED = _any_of(
    "tried|try",
    "(?:done|doing|do) (?:about|to)",
    "done (?:for|after)",
    "work(?:s|ed)",
    "help(?:s|ed)?",
    "fix(?:es|ed)?",
    "actions?(?: (?:were|have been) taken)?",
    "prevent",
    r"recommend\w*",
)
_AIM = _any_of("reduc(?:e|ed|ing)", "stop", "against", "taken", "should")
_GOES_WITH = _any_of(
    "(?:go(?:es)?|went|comes?) (?:together )?with",
    r"contribut\w+(?: factors?)?",
    "factors?",
    "why",
    "what(?:['\u2019]s| is| are| was)? (?:usually |often )?"
    "(?:associated|linked|related|behind|causing|driving)",
    "what (?:usually |often )?(?:caused?s?|leads? to|led to|lies behind)",
    "(?:root )?(?:causes?|reasons?) (?:of|for|behind)",
)
_HARM_WORD = "(?:no|low|mild|minor|moderate|severe)"
_COMPARISON = _any_of(
    r"compar(?:e|es|ed|ing|ison)",
    r"vs?\.?|versus",
    rf"(?<!other\s)(?<!rather\s)than(?! {_HARM_WORD})",
    "difference(?: between)?",
)
_COMPARE = _any_of("compare")
_MORE_OR_FEWER = _any_of(r"(?<!\sor\s)(?:more|fewer)")
_NOT_OF_HARM = r"(?<!\sor\s)(?<!\sand\s)"
_UNEQUAL = "more|fewer|less|higher|lower|better|worse"
_DEGREE = _any_of(
    f"(?:{_UNEQUAL}) or (?:{_UNEQUAL})",
    rf"{_NOT_OF_HARM}(?:{_UNEQUAL})(?: (?:common|frequent|often))?"
    rf"(?! than {_HARM_WORD})",
    "against",
    "between",
)
_CHANGE = (
    "(?:increas|decreas|reduc|improv|declin|chang)(?:e|es|ed|ing)|reductions?|improvements?|worsen(?:ed|ing)"
    "|ris(?:e|en|ing)|rose|dropp(?:ed|ing)|grow(?:n|ing)|climbing|stable|steady|spiked?"
)
_TREND = _any_of(
    "(?:upward |downward )?trend(?:s|ing)?(?: (?:up|down)(?:wards?)?)?",
    "over time",
    "how are we doing",
    "(?:run |control |spc )?(?:chart|graph|plot)(?= (?:of|for))|^(?:chart|graph|plot)",
    rf"(?:on the )?(?:{_CHANGE})(?: or (?:{_CHANGE}|falling|fallen))?",
    "(?:go(?:ing|ne)?|went|com(?:e|ing)|came) (?:up|down)(?: or (?:going )?(?:up|down))?",
    "up or down",
    "(?:get(?:ting)?|got) (?:any )?(?:better|worse)(?: or (?:better|worse))?",
    "(?:becom(?:e|ing)|getting) (?:more|less) (?:common|frequent)",
    "(?:having|seeing|getting) (?:more|fewer|less)",
    r"(?:up|down)(?=\W*$|\s*\n)",
)
# Events "fall" when there are fewer of them, and people when they end up on the floor.
_FALLING_NUMBERS = re.compile(
    r"^\W*(?:is|are|has|have|did)\b.*?\w(?<!patient)(?<!patients)(?<!\bpts)(?<!one)(?<!body)(?<!people)"
    r"(?<!visitor)(?<!visitors)(?<!staff)(?<!\ba)(?<!\bany)(?<!\bthe)(?<!\bthere)(?<!\bfrom)(?<!\bof)"
    r" +(?P<falling>falling|fallen|fall)\b",
    re.IGNORECASE,
)

_KINDS_OF = "(?:types?|kinds?|sorts?|categor(?:y|ies)|themes?|terms?)(?: of)?"
_ROWS = {
    By.UNIT: "wards?|units?|departments?|locations?",
    By.SITE: "sites?|hospitals?",
    By.AREA: "(?:clinical )?areas?|specialt(?:y|ies)|specialit(?:y|ies)",
    By.FACTOR: r"(?:contribut\w+ )?factors?|(?:root )?causes|reasons",
    By.DRUG: "(?:drugs?|medicines?|medications?)(?! (?:related|errors?|incidents?|events?|safety|problems?))",
    By.HARM: "harm (?:levels?|grades?)|(?:levels?|degrees?|grades?) of harm|severity|harm",
    By.SUBJECT: _KINDS_OF,
    By.WEEKDAY: "days? of the week|weekdays?",
    By.MONTH: "months?",
    By.QUARTER: "quarters?",
    By.YEAR: "years?",
}
_OF_TIME = (By.MONTH, By.QUARTER, By.YEAR)
_ADVERB_OF_TIME = {By.MONTH: "monthly", By.QUARTER: "quarterly", By.YEAR: "yearly|annually"}
_LEADING = (
    rf"(?:top(?: {NUMBER})?|(?:{NUMBER} )?(?:most (?:common|frequent|reported)|commonest|main|biggest))"
)
_WHERE = _any_of(r"^\W*where")
_COMMONEST = _any_of(_LEADING, "(?:happens?|reported|comes? up|goes wrong) (?:the )?most(?: often)?")
_MOST = _any_of(
    "(?:comes?|came) up",
    "most(?: (?:often|common(?:ly)?|frequent(?:ly)?))?",
    "highest|worst|greatest|largest|hot ?spots?",
    "(?:break|broken) ?down|split",
)
_FEWEST = _any_of("fewest|lowest|best", r"(?<!at\s)least")
_AVERAGE = _any_of("average|mean|typical(?:ly)?|usual(?:ly)?")


def looks_like_a_question(text: str) -> bool:
    """Take a text, and return whether it starts with a question word or ends with a question mark."""
    return bool(_QUESTION_WORD.match(text)) or text.rstrip().endswith("?")


def is_plainly_a_question(text: str) -> bool:
    """Take a text, and return whether it starts with a question word and ends with a question mark."""
    return bool(_QUESTION_WORD.match(text)) and text.rstrip().endswith("?")


def parse_intent(text: str) -> Intent | None:
    """Work out what a question in English asks.

    Args:
        text: What was typed, with its dates blanked out, since "the last month" asks for no table of months.

    Returns:
        Its intent, or None if no words in it ask for anything.
    """
    # A second "how many" is a second question.
    counting = _spans(text, _HOW_MANY)[:1] + _spans(text, _COUNT)
    listing = counting + _spans(text, _LIST)
    changing = _spans(text, _TREND) + _falling_numbers(text)
    rate = _spans(text, _RATE)

    tried = _spans(text, _TRIED)
    if tried and not counting:
        return Intent(Asks.TRIED, listing + tried + _spans(text, _AIM))
    goes_with = _spans(text, _GOES_WITH)
    breakdown = _breakdown(text)
    is_about_factors = breakdown and breakdown.by == By.FACTOR and not _COMMONEST.search(text)
    if goes_with and not counting and (is_about_factors or not breakdown):
        return Intent(Asks.GOES_WITH, listing + goes_with)
    if breakdown and not (changing and breakdown.by in _OF_TIME):
        compared = _spans(text, _COMPARE) + _spans(text, _MORE_OR_FEWER)
        return Intent(Asks.BREAKDOWN, listing + breakdown.spans + rate + compared, breakdown.by)

    comparison = _spans(text, _COMPARISON)
    if comparison:
        return Intent(Asks.COMPARISON, listing + comparison + changing + rate + _spans(text, _DEGREE))
    share = _spans(text, _SHARE)
    if share:
        return Intent(Asks.SHARE, listing + share)
    if changing:
        by_month = breakdown.spans if breakdown and breakdown.by == By.MONTH else []
        return Intent(Asks.TREND, listing + changing + rate + by_month)
    if rate:
        return Intent(Asks.RATE, listing + rate)
    listing += _spans(text, _LATEST)
    return Intent(Asks.EVENTS, listing) if listing else None


def _breakdown(text: str) -> Intent | None:
    """Of two things to break the events down by, the second is left."""
    found = []
    for by, rows in _ROWS.items():
        spans = _spans(text, _asking_for(by, rows))
        if spans:
            found.append((spans, by))
    if not found and _WHERE.search(text):
        found.append((_spans(text, _WHERE), By.UNIT))
    if not found and _COMMONEST.search(text):
        found.append((_spans(text, _any_of(_KINDS_OF)), By.SUBJECT))
    if not found:
        return None

    spans, by = min(found)
    spans = spans + _spans(text, _COMMONEST) + _spans(text, _MOST)
    # A table of terms or drugs shows only the commonest, and so cannot say which is rarest.
    if by not in (By.SUBJECT, By.FACTOR, By.AREA, By.DRUG):
        spans += _spans(text, _FEWEST)
    if by in _OF_TIME:
        spans += _spans(text, _AVERAGE)
    return Intent(Asks.BREAKDOWN, spans, by)


def _asking_for(by: By, rows: str) -> re.Pattern[str]:
    phrases = [
        rf"(?:which|what)(?: of (?:the|our))?(?: {NUMBER})? (?:{rows})",
        rf"(?:(?:{rows}) )?(?:by|per|each|every) (?:{rows})",
        rf"{_LEADING} (?:{rows})",
    ]
    if by in _OF_TIME:
        phrases += [rf"a (?:{rows})", _ADVERB_OF_TIME[by]]
    else:
        phrases.append(rf"(?:{rows})(?= with (?:the )?(?:most|highest|fewest|lowest))")
    if by == By.HARM:
        # "Which harm" is seldom meant, and "the most common harm events" asks for their types.
        phrases = [rf"(?:by|per|each) (?:{rows})", r"(?:which|what) (?:levels?|degrees?|grades?) of harm"]
    return _any_of(*phrases)


def _falling_numbers(text: str) -> list[Span]:
    match = _FALLING_NUMBERS.search(text)
    return [match.span("falling")] if match else []


def _spans(text: str, phrases: re.Pattern[str]) -> list[Span]:
    return [match.span() for match in phrases.finditer(text)]
