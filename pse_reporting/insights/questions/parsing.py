"""Parsing a question into what it asks and the events that it means. No word is passed over unnamed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta

from narrative.sentences import Span
from ontology import AxisKind
from patterns.date_phrases import find_date_phrases
from patterns.questions import Asks, By, Intent, is_plainly_a_question, looks_like_a_question, parse_intent
from pse_reporting.accounts.models import User, today
from pse_reporting.events.selection import DatedBy, Selection
from pse_reporting.events.visibility import scope_of
from pse_reporting.insights.questions.asked_days import AskedDays, asked_days, present_like
from pse_reporting.insights.questions.conditions import Condition, dimension_of, read_conditions
from pse_reporting.insights.questions.meanings import Field, Piece, Value
from pse_reporting.insights.questions.placing import placed
from pse_reporting.insights.questions.question import Question
from pse_reporting.insights.questions.selecting import selection_of
from pse_reporting.insights.questions.vocabulary import Vocabulary
from pse_reporting.limits import NAME_LENGTH

# A longer one that asks for nothing known is more likely an account of an event.
_MOST_WORDS_OF_AN_UNKNOWN_QUESTION = 14
_SHORTEST_TREND = timedelta(days=180)
_UP_ON_LAST = re.compile(r"\b(?:up|down|increased?|decreased?) (?:on|from) last\b", re.IGNORECASE)
_NOTHING_TO_COMPARE = "what is to be compared with what"
_NO_PART = "which of them the share is for"

_BY_FIELD = {
    Field.UNIT: By.UNIT,
    Field.SITE: By.SITE,
    Field.HARM: By.HARM,
    Field.KIND: By.KIND,
    Field.MENTION: By.DRUG,
}
_BY_AXIS_KIND: dict[str, By] = {
    AxisKind.SUBJECT: By.SUBJECT,
    AxisKind.CIRCUMSTANCE: By.FACTOR,
    AxisKind.UNIT: By.AREA,
}


@dataclass(frozen=True)
class ParsedQuestion:
    question: Question
    unused: list[str]  # These words were not understood, or could not be made a filter.
    notes: list[str]  # What was assumed of the words that were understood.


def parse_question(text: str, asker: User) -> ParsedQuestion | None:
    """Returns None for a text that asks nothing, or is too long to be a question."""
    if len(text) > NAME_LENGTH:
        return None
    parser = _Parser(text, asker)
    if parser.intent is None and not looks_like_a_question(text):
        return None
    parsed = parser.parse()
    return parsed if _is_a_question(text, parser.intent, is_understood=not parsed.unused) else None


def read_question(text: str, asker: User) -> ParsedQuestion:
    """As `parse_question`, for a text that is known to be one."""
    return _Parser(text, asker).parse()


def _is_a_question(text: str, intent: Intent | None, *, is_understood: bool) -> bool:
    """The same box takes words to search for, and accounts of events."""
    if not looks_like_a_question(text):
        # "Falls by ward" asks, but "wrong dose, helped patient" does not.
        return is_understood and intent is not None and intent.asks not in (Asks.GOES_WITH, Asks.TRIED)
    is_short = len(text.split()) <= _MOST_WORDS_OF_AN_UNKNOWN_QUESTION
    return intent is not None or is_understood or (is_short and is_plainly_a_question(text))


class _Parser:
    """Dates are taken out first, then the words that ask. The rest say which events are meant."""

    def __init__(self, text: str, asker: User) -> None:
        text = " ".join(text.split())
        self._text = text
        self._asker = asker
        self._today = today()
        self._vocabulary = Vocabulary()
        self._not_understood: list[Span] = []
        self._missing: list[str] = []
        self._notes: list[str] = []

        # The "7" of "Ward 7" is no day, and the "rate" of "wrong infusion rate" asks for none.
        names = [piece.span for piece in self._vocabulary.pieces(text) if _is_a_long_name(piece)]
        without_names = _filled(text, names, "x")
        self._phrases = find_date_phrases(without_names, self._today)
        self.intent = parse_intent(_filled(without_names, [phrase.span for phrase in self._phrases]))

    def parse(self) -> ParsedQuestion:
        intent = self.intent or Intent(Asks.EVENTS, spans=[])
        days = asked_days(self._phrases, self._text, self._today, is_comparing=intent.asks == Asks.COMPARISON)
        pieces = self._vocabulary.pieces(_filled(self._text, intent.spans + days.spans))
        conditions = read_conditions(pieces, has_dates=bool(self._phrases), own_units=self._own_units())
        self._not_understood += days.not_understood + conditions.not_understood
        self._notes += conditions.notes
        for phrase in self._phrases:
            self._notes += phrase.notes

        dated_by = DatedBy.REPORTED if conditions.is_by_day_reported else DatedBy.HAPPENED
        question = placed(self._question(intent, conditions.found, days, dated_by), pieces)
        unused = [*_words_at(self._not_understood, self._text), *self._missing]
        return ParsedQuestion(question, unused, list(dict.fromkeys(self._notes)))

    def _question(
        self, intent: Intent, conditions: list[Condition], days: AskedDays, dated_by: DatedBy
    ) -> Question:
        asks = intent.asks
        by = intent.by
        if asks == Asks.COMPARISON and not days.other_days:
            conditions, by = _with_sides_joined(conditions)
            asks = Asks.BREAKDOWN if by else asks
        selection = replace(self._selection_of(conditions), dated_by=dated_by).between(*days.days)

        if days.other_days:
            return self._of_two_periods(Question(asks, selection, by), selection.between(*days.other_days))
        if asks == Asks.COMPARISON or (asks == Asks.TREND and _UP_ON_LAST.search(self._text)):
            return self._against_the_present(selection)
        if asks == Asks.SHARE:
            return self._share(selection, conditions)
        if asks == Asks.TREND:
            return Question(asks, self._long_enough(selection))
        return Question(asks, selection, by)

    def _selection_of(self, conditions: list[Condition]) -> Selection:
        selection, left = selection_of(conditions)
        self._not_understood += left
        return selection

    def _of_two_periods(self, question: Question, other: Selection) -> Question:
        if question.asks in (Asks.EVENTS, Asks.RATE, Asks.TREND, Asks.COMPARISON):
            return Question(Asks.COMPARISON, question.selection, other=other)
        self._not_understood.append(self._phrases[-1].span)
        return question

    def _against_the_present(self, selection: Selection) -> Question:
        present = present_like((selection.since, selection.until), self._today)
        if present is None:
            self._missing.append(_NOTHING_TO_COMPARE)
            return Question(Asks.EVENTS, selection)
        return Question(Asks.COMPARISON, selection.between(*present), other=selection)

    def _share(self, part: Selection, conditions: list[Condition]) -> Question:
        """In "What share of falls caused harm?", the whole is what stands before the verb."""
        of_the_whole = [condition for condition in conditions if not condition.follows_a_verb]
        if len(of_the_whole) == len(conditions):
            self._missing.append(_NO_PART)
            return Question(Asks.EVENTS, part)
        whole = replace(self._selection_of(of_the_whole), dated_by=part.dated_by)
        return Question(Asks.SHARE, part, other=whole.between(part.since, part.until))

    def _long_enough(self, selection: Selection) -> Selection:
        until = min(selection.until or self._today, self._today)
        if selection.since is None or until - selection.since >= _SHORTEST_TREND:
            return selection
        self._notes.append(
            "So short a time shows no trend, so the chart has the two years that lead up to it."
        )
        return selection.between(None, selection.until)

    def _own_units(self) -> Value | None:
        unit_ids = [unit_id for unit_id in scope_of(self._asker).managed if unit_id]
        return Value.of(Field.UNIT, *unit_ids) if unit_ids else None


def _is_a_long_name(piece: Piece) -> bool:
    if piece.role or " " not in piece.words.replace("-", " "):
        return False
    value = piece.values[0]
    if value.field == Field.HARM:
        return any(character.isdigit() for character in piece.words)  # A hospital may say "Level 3".
    is_a_subject = value.term is not None and value.term.axis.kind == AxisKind.SUBJECT
    return is_a_subject or value.field in (Field.UNIT, Field.SITE, Field.MENTION)


def _with_sides_joined(conditions: list[Condition]) -> tuple[list[Condition], By | None]:
    """To compare Alder with Birch is to ask for the events of either, with a row for each."""
    by_dimension = defaultdict(list)
    for condition in conditions:
        if not condition.is_negated:
            by_dimension[dimension_of(condition.values[0])].append(condition)

    found = []
    for alike in by_dimension.values():
        values = list(dict.fromkeys(value for condition in alike for value in condition.values))
        if len({value.members for value in values}) > 1:
            found.append((alike, values))
    if len(found) != 1:
        return conditions, None

    alike, values = found[0]
    others = [condition for condition in conditions if condition not in alike]
    # "Insulin prescribing errors" has two terms, but is only one side.
    has_a_compound = any(condition.follows_at_once for condition in alike[1:])
    first = values[0]
    by = _BY_AXIS_KIND.get(first.term.axis.kind) if first.term else _BY_FIELD.get(first.field)
    if by is None or has_a_compound or any(condition.is_mixed for condition in alike):
        return conditions, None
    return [*others, replace(alike[0], values=values)], by


def _filled(text: str, spans: Iterable[Span], filling: str = "\n") -> str:
    """No other span moves. No name is found across line breaks."""
    for start, end in spans:
        text = text[:start] + filling * (end - start) + text[end:]
    return text


def _words_at(spans: list[Span], text: str) -> list[str]:
    """Words that stand together are named together."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip(" -"):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return [text[start:end] for start, end in joined]
