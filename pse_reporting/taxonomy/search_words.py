"""What a search means, by the dictionary: "FOF" finds a fall, and "enoxaparin" finds Clexane."""

from narrative.dictionary import Dictionary, Entry, Kind
from ontology.text import fold
from pse_reporting.taxonomy.dictionary import dictionary

_WORDS_IN_A_SHORT_SEARCH = 3


def meaning_of_search(typed: str) -> str:
    """Its plain words. People do not bother with capitals in a search, so a short one is read in capitals."""
    if not typed:
        return ""
    is_short = len(typed.split()) <= _WORDS_IN_A_SHORT_SEARCH
    return fold(dictionary().in_plain_words(typed.upper() if is_short else typed))


def names_a_medicine(meaning: str) -> bool:
    meant_words = set(meaning.split())
    return any(entry.kind == Kind.DRUG and entry.written in meant_words for entry in dictionary().entries)


def other_ways_to_write(phrase: str, known: Dictionary) -> set[str]:
    """What the phrase stands for, and the abbreviations, spellings and brands that stand for the same."""
    meanings = {fold(phrase)}
    words = list(known.read(phrase.upper()))
    if len(words) == 1:
        meanings |= _meanings_in(fold(words[0].plain), known)
    written = {entry.written for entry in known.entries if _stands_for_one_of(meanings, entry)}
    return (meanings | written) - {fold(phrase), ""}


def _meanings_in(plain: str, known: Dictionary) -> set[str]:
    """A medicine's plain words have its class too, which would find every other medicine in that class."""
    drugs = {entry.written for entry in known.entries if entry.kind == Kind.DRUG}
    return drugs.intersection(plain.split()) or {plain}


def _stands_for_one_of(meanings: set[str], entry: Entry) -> bool:
    if entry.kind == Kind.DRUG:
        return any(f" {meaning} " in f" {entry.means} " for meaning in meanings)
    return entry.means in meanings
