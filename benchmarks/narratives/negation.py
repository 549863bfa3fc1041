"""Negation."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness.reference_data import tab_separated
from narrative.assertions import Assertion, Assertions


def negation_cases(folder: Path) -> Iterator[tuple[bool, bool]]:
    """The set writes the condition in capitals, which only places it: the text is read in lower case."""
    for _, condition, sentence, status, *_ in tab_separated(folder / "negex_half.tsv")[1:]:
        pattern = r"\s+".join(map(re.escape, condition.upper().split()))
        found = re.search(pattern, sentence) or re.search(pattern, sentence, re.IGNORECASE)
        span = found.span() if found else (0, len(sentence))
        yield status == "Negated", Assertions(sentence.lower()).of(span) == Assertion.NEGATED


def negation(folder: Path) -> dict[str, float]:
    cases = list(negation_cases(folder))
    return {
        "negation_f1": 2
        * sum(true and said for true, said in cases)
        / sum(true + said for true, said in cases)
    }
