"""Telling which conditions are negated, in NegEx's sentences."""

import re
from pathlib import Path

from benchmarks.harness.figures import Figures
from benchmarks.harness.reference_data import tab_separated
from narrative.assertions import Assertion, Assertions
from narrative.sentences import Span


def measure(folder: Path) -> Figures:
    truly_negated = 0
    said_negated = 0
    rightly_said = 0
    _header, *rows = tab_separated(folder / "negex_half.tsv")
    for _number, condition, sentence, status, *_rest in rows:
        is_negated = status == "Negated"
        # The set writes the condition in capitals, which must only place it and give no other clue.
        assertion = Assertions(sentence.lower()).of(_span_of(condition, sentence))
        is_said_negated = assertion == Assertion.NEGATED

        truly_negated += is_negated
        said_negated += is_said_negated
        rightly_said += is_negated and is_said_negated
    return {"negation_f1": 2 * rightly_said / (truly_negated + said_negated)}


def _span_of(condition: str, sentence: str) -> Span:
    """Where the condition stands in capitals, or else in any case, or else the whole sentence."""
    words = [re.escape(word) for word in condition.upper().split()]
    pattern = r"\s+".join(words)
    match = re.search(pattern, sentence) or re.search(pattern, sentence, re.IGNORECASE)
    if match is None:
        return 0, len(sentence)
    return match.span()
