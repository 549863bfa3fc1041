"""The words that someone means by what they typed into a search box."""

import unicodedata

from ontology.text import fold
from pse_reporting.limits import SEARCH_WORDS

_STRAIGHT_APOSTROPHE = "'"
_CURLY_APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"
# These stand around a word or between two, and are no part of either.
_PUNCTUATION = ',;"“”'


def spellings_of(typed: str) -> list[list[str]]:
    """The words in each way that a report could have them.

    Phones type a curly apostrophe and desktops a straight one, and many people leave accents out.
    """
    composed = unicodedata.normalize("NFC", typed)
    straight = composed.replace(_CURLY_APOSTROPHE, _STRAIGHT_APOSTROPHE)
    texts = [straight, straight.replace(_STRAIGHT_APOSTROPHE, _CURLY_APOSTROPHE)]
    if not straight.isascii() and fold(straight).isascii():
        texts.append(fold(straight))
    return [_words_of(text) for text in dict.fromkeys(texts)]


def _words_of(text: str) -> list[str]:
    return [word.strip(_PUNCTUATION) or word for word in text.split()[:SEARCH_WORDS]]
