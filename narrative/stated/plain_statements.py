"""Finding words only where a text states them outright: not denied, doubted, asked, supposed or long past."""

import re
from collections.abc import Iterator, Mapping

from narrative.assertions import Assertion, Assertions
from narrative.assertions.cues import phrases
from narrative.sentences import Span, sentence_spans

Fact = tuple[str, str]  # its name and its value

_DOUBT = phrases(
    "may(?:be)?",
    "might",
    "could",
    "perhaps",
    "possibl[ey]",
    "probabl[ey]",
    "(?:un)?likely",
    "apparently",
    "alleged(?:ly)?",
    "presum(?:ed|ably)",
    "assum(?:e|ed|ing)",
    "suspect(?:s|ed)?",
    "quer(?:y|ied)",
    "thinks?",
    "thought",
    "believe[ds]?",
    "seem(?:s|ed)?",
    "appear(?:s|ed)? to",
    "un(?:clear|sure|certain|confirmed)",
    "not (?:sure|clear|certain)",
    "whether",
    "either",
)


class PlainStatements:
    """The sentences of one text that hold no doubt."""

    def __init__(self, text: str) -> None:
        """Take the whole text."""
        self.text = text
        self.sentences = [span for span in sentence_spans(text) if not self._is_doubtful(span)]
        self._assertions = Assertions(text)

    def find(self, pattern: re.Pattern[str], sentence: Span | None = None) -> Iterator[re.Match[str]]:
        """Take a pattern, and yield its affirmed matches in that `sentence`, or else in them all."""
        for span in [sentence] if sentence else self.sentences:
            for match in pattern.finditer(self.text, *span):
                if self.affirms(match.span()):
                    yield match

    def labels(self, patterns: Mapping[str, re.Pattern[str]], sentence: Span | None = None) -> Iterator[str]:
        """Take a pattern for each label, and yield the labels whose patterns have an affirmed match."""
        for label, pattern in patterns.items():
            if any(self.find(pattern, sentence)):
                yield label

    def affirms(self, span: Span) -> bool:
        """Take the span of some words, and return whether the text says that they are so."""
        return self._assertions.of(span) == Assertion.AFFIRMED

    def _is_doubtful(self, sentence: Span) -> bool:
        start, end = sentence
        with_its_stop = self.text[start : end + 1]
        return "?" in with_its_stop or bool(_DOUBT.search(with_its_stop))
