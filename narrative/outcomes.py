"""Parting what helped from what did not, in an account of what was tried. It goes by stock phrases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from narrative.sentences import sentence_spans

_FAILURE = re.compile(
    r"""\b(?:
      (?:made|makes?|making|had|has|have|with|was|saw|showed|to) \s+ (?:no|little|hardly\ any) \s+ (?:\w+\s+)?
        (?:difference|effect|impact|improvement|benefit|avail)
    | (?:did|does|do|had|has|have) (?:\ not|n['\u2019]t) \s+ (?:really\s+)?
        (?: help(?:ed)? | work(?:ed)? | last(?:ed)? | reduced? | prevent(?:ed)? | improved? | been\ enough
          | (?:make|made)\ (?:any|a|much)\ difference | changed?\ anything | solved? )
    | (?:was|were|is|are|proved) (?:\ not|n['\u2019]t) \s+ (?:enough|effective|reliable|successful|helpful)
    | (?:was|were|proved) \s+ (?:soon\s+|largely\s+|often\s+)?
        (?:ineffective|unsuccessful|useless|ignored|abandoned)
    | (?:did|achieved|changed) \s+ (?:little|nothing)
    | (?:nothing|neither|none\ of\ \w+) \s+ (?:helped|worked|changed)
    | failed \s+ to \s+ (?:help|reduce|prevent|stop|change|improve)
    | made \s+ (?:it|things|matters) \s+ worse
    | (?:helped|worked) \s+ only \s+ (?:briefly|at\ first|for\ a)
    | tried \b [^.;]{0,40} \b
        (?:dropped|abandoned|failed|lost|ignored|walked\ past|found\ nothing|without\ success)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TURN = re.compile(r"(?:;|,\s+(?:but|so|whereas))\s+(?=\w)", re.IGNORECASE)
_REFERS_BACK = re.compile(r"(?:it|they|neither|none|(?:this|that|these)\s+(?:made|did|had|was|were))\b", re.I)


@dataclass(frozen=True)
class Outcomes:
    """The sentences of an account, in their order: those that tell of a failed remedy, and the rest."""

    helped: list[str]
    failed: list[str]


def outcomes_in(text: str) -> Outcomes:
    """Take an account of what was tried, and return what helped and what failed."""
    outcomes = Outcomes(helped=[], failed=[])
    follows_a_remedy = False
    for sentence in _sentences(text):
        failures = list(_FAILURE.finditer(sentence))
        if not failures:
            outcomes.helped.append(sentence)
            follows_a_remedy = True
            continue

        # "We put up posters. They made no difference."
        if follows_a_remedy and _REFERS_BACK.match(sentence):
            outcomes.failed.append(outcomes.helped.pop())
        follows_a_remedy = False

        # "Posters made no difference, so we bought low beds."
        turn = _TURN.search(sentence, failures[-1].end())
        if turn:
            remedy = sentence[turn.end() :]
            outcomes.failed.append(f"{sentence[: turn.start()]}.")
            outcomes.helped.append(remedy[0].upper() + remedy[1:])
        else:
            outcomes.failed.append(sentence)
    return outcomes


def _sentences(text: str) -> Iterator[str]:
    """Each with its closing stop."""
    starts = [start for start, _end in sentence_spans(text)]
    for start, next_start in pairwise([*starts, len(text)]):
        yield text[start:next_start].strip()
