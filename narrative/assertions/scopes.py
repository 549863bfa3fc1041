"""The stretches of a text that its cues, answers and headings reach."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from operator import itemgetter

from narrative.assertions.cues import (
    BACKWARD_CUES,
    FORWARD_CUES,
    FREE_OF,
    without_false_cues,
    without_number_signs,
)
from narrative.assertions.denials import denied_after, denied_before
from narrative.assertions.form_answers import answers_in, denied_questions, without_answers
from narrative.assertions.headings import listed_under_headings
from narrative.assertions.kinds import Assertion
from narrative.assertions.reach import backward_reach, forward_reach
from narrative.assertions.relatives import is_about_maternity, relatives_conditions
from narrative.lines import unwrapped
from narrative.sentences import Span, sentence_spans

_PRECEDENCE = (Assertion.NEGATED, Assertion.HYPOTHETICAL, Assertion.HISTORICAL)

Scope = tuple[Assertion, Span]
SpansByAssertion = dict[Assertion, list[Span]]


class Assertions:
    """The stretches of one text that cues reach."""

    def __init__(self, text: str) -> None:
        """Take the whole text, of any number of sentences."""
        # Each rewriting of the text keeps its length, so that every position stays true.
        text = without_number_signs(text)
        answers = answers_in(text)
        self._prose = unwrapped(without_answers(text, answers))
        self._sentences = list(sentence_spans(self._prose))

        denied = [(Assertion.NEGATED, span) for span in denied_questions(text, answers)]
        self._across_sentences = _by_assertion([*denied, *listed_under_headings(self._prose)])
        self._by_sentence: dict[Span, SpansByAssertion] = {}

    @cached_property
    def _in_maternity(self) -> bool:
        return is_about_maternity(self._prose)

    def of(self, span: Span) -> Assertion:
        """Take the span of some words in the text, and return what the text says of them.

        It goes by where the words start, so those that hold their own cue, as "no pulse" does, are affirmed.
        """
        start, _ = span
        in_its_sentence = self._scopes_around(start)
        for assertion in _PRECEDENCE:
            if _covers(self._across_sentences[assertion], start) or _covers(
                in_its_sentence[assertion], start
            ):
                return assertion
        return Assertion.AFFIRMED

    def _scopes_around(self, position: int) -> SpansByAssertion:
        """A sentence is read only when it is asked about, since most name no condition."""
        started = bisect_right(self._sentences, position, key=itemgetter(0))
        if not started:
            return _by_assertion([])
        sentence = self._sentences[started - 1]
        if sentence not in self._by_sentence:
            self._by_sentence[sentence] = _by_assertion(self._scopes_in(sentence))
        return self._by_sentence[sentence]

    def _scopes_in(self, sentence: Span) -> Iterator[Scope]:
        offset, stop = sentence
        words = self._prose[offset:stop]
        for assertion, (start, end) in _scopes_in_sentence(words, in_maternity=lambda: self._in_maternity):
            yield assertion, (offset + start, offset + end)


def _by_assertion(scopes: Iterable[Scope]) -> SpansByAssertion:
    spans: SpansByAssertion = {assertion: [] for assertion in _PRECEDENCE}
    for assertion, span in scopes:
        spans[assertion].append(span)
    return {assertion: _merged(unmerged) for assertion, unmerged in spans.items()}


def _scopes_in_sentence(sentence: str, *, in_maternity: Callable[[], bool]) -> Iterator[Scope]:
    sentence = without_false_cues(sentence)
    for assertion, cues in FORWARD_CUES.items():
        for cue in cues.finditer(sentence):
            reach = forward_reach(cue, assertion)
            spans = denied_after(cue, reach) if assertion == Assertion.NEGATED else [reach]
            yield from ((assertion, span) for span in spans)
    for assertion, cues in BACKWARD_CUES.items():
        for cue in cues.finditer(sentence):
            reach = backward_reach(cue)
            spans = denied_before(cue, reach) if assertion == Assertion.NEGATED else [reach]
            yield from ((assertion, span) for span in spans)
    for free in FREE_OF.finditer(sentence):
        yield Assertion.NEGATED, free.span()
    for span in relatives_conditions(sentence, in_maternity=in_maternity):
        yield Assertion.HISTORICAL, span


def _covers(sorted_spans: list[Span], position: int) -> bool:
    started = bisect_right(sorted_spans, position, key=itemgetter(0))
    if not started:
        return False
    _, end = sorted_spans[started - 1]
    return position < end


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
