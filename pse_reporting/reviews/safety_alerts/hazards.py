"""Finding the few sentences of a pasted notice that say what goes wrong."""

import re

from django.utils.text import Truncator

from narrative.sentences import sentence_spans, text_in
from ontology import AxisKind
from pse_reporting.events.sight.scope import Scope
from pse_reporting.limits import NAME_LENGTH, SEARCH_LENGTH
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.suggestions import confidences_for
from pse_reporting.taxonomy.catalogue import catalogue

_SENTENCES_READ = 60
_SENTENCES_KEPT = 3
_FEWEST_WORDS = 6  # With fewer it is a heading, a date or an address.
# Text that is copied from a PDF keeps the breaks of its lines.
_BREAK_WITHIN_A_SENTENCE = re.compile(r"(?<![.:!?\n])\n(?=[a-z(])")
_TELLS_OF_FAILURE = re.compile(
    r"\b(?:risks?|may|might|can|could|caus\w+|result\w*|lead\w*|led|fail\w*|harm\w*|injur\w+|deaths?|died)\b",
    re.IGNORECASE,
)
_GIVES_AN_ORDER = re.compile(r"\b(?:must|should|please|required?|ensure|contact)\b", re.IGNORECASE)
# Such a line says what kind of notice it is, and not what it is about.
_ONLY_A_BANNER = re.compile(
    r"(?:\W|\d|urgent|important|national|patient|safety|alert|field|notice|medical|devices?|drug|medicines?"
    r"|recall|correction|class|product|information)*",
    re.IGNORECASE,
)
_LONGEST_BANNER = 80
_SUBJECT_LINE = re.compile(r"(?:re|subject|title) ?: *(?P<subject>.+)", re.IGNORECASE)
# A date, a reference, a greeting, a maker's name or an address.
_LETTERHEAD = re.compile(
    r"^(?:date\b|issued\b|ref(?:erence)?\b|dear\b|tel\b|(?:to|from|attention|e-?mail) ?:)"
    r"|^\d+(?:st|nd|rd|th)? \w+,? \d{4}$|^\w+ \d+, \d{4}$"
    r"|\b(?:ltd|limited|inc|plc|llc|gmbh)\.?$"
    r"|^\d+\w? [\w ]{1,40} (?:road|street|avenue|lane|drive|way|park)\b",
    re.IGNORECASE,
)


def title_in(notice: str) -> str:
    """Its subject line, or else its first line that says something."""
    lines = [" ".join(line.split()) for line in _unwrapped(notice).splitlines() if line.strip()]
    subjects = [found["subject"] for found in map(_SUBJECT_LINE.fullmatch, lines) if found]
    telling = [line for line in lines if not (_is_a_banner(line) or _LETTERHEAD.search(line))]
    return Truncator([*subjects, *telling, *lines, ""][0]).chars(NAME_LENGTH)


def hazard_in(title: str, notice: str) -> str:
    """The title, and the sentences that read most like a report of the same thing."""
    sentences = _sentences_of(notice, besides=title)
    scores = _scores_of(sentences, title)
    best = sorted(sentences, key=scores.__getitem__, reverse=True)[:_SENTENCES_KEPT]
    in_order = [sentence for sentence in sentences if sentence in best]
    return Truncator("\n".join([title, *in_order])).chars(SEARCH_LENGTH)


def _is_a_banner(line: str) -> bool:
    return len(line) <= _LONGEST_BANNER and bool(_ONLY_A_BANNER.fullmatch(line))


def _unwrapped(notice: str) -> str:
    return _BREAK_WITHIN_A_SENTENCE.sub(" ", notice)


def _sentences_of(notice: str, *, besides: str) -> list[str]:
    text = _unwrapped(notice)
    sentences = dict.fromkeys(" ".join(text_in(text, span).split()) for span in sentence_spans(text))
    whole = [
        each
        for each in sentences
        if len(each.split()) >= _FEWEST_WORDS and each.removeprefix("Re: ") not in besides
    ]
    return [each for each in whole if not _LETTERHEAD.search(each)][:_SENTENCES_READ]


def _scores_of(sentences: list[str], title: str) -> dict[str, float]:
    """A sentence gains by suggesting a term, by being like the title, and by telling and not instructing."""
    heading, *passages = loaded_models.reader().read_all([title, *sentences])
    subject_axes = [axis.name for axis in catalogue().axes_of_kind(AxisKind.SUBJECT)]
    suggested = confidences_for(Scope(), passages, subject_axes) or [{}] * len(passages)
    scores = {}
    for sentence, passage, confidences in zip(sentences, passages, suggested, strict=True):
        score = max(confidences.values(), default=0) + float(passage.vector @ heading.vector)
        scores[sentence] = score + _by_wording(sentence)
    return scores


def _by_wording(sentence: str) -> float:
    tells_of_failure = bool(_TELLS_OF_FAILURE.search(sentence))
    gives_an_order = bool(_GIVES_AN_ORDER.search(sentence))
    return (tells_of_failure - gives_an_order) / 2
