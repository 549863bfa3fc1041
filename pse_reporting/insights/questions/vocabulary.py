"""Cutting a question into pieces, each a name that this installation knows or a word that it does not."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from narrative.entities import EntityKind
from narrative.gazetteer import singular, stem
from narrative.words import everyday_words, word_hash
from ontology import AxisKind
from ontology.text import fold
from pse_reporting.accounts.models import Unit
from pse_reporting.events.scales.harm_levels import HarmLevel
from pse_reporting.events.scales.in_use import scales
from pse_reporting.insights.questions.meanings import Field, Meaning, Piece, Role, Value
from pse_reporting.insights.questions.plain_words import EVENT_NOUNS, plain_meanings
from pse_reporting.matching.text.loaded_models import finder
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Term

# Any sign that is not mere punctuation is a token, so that "<" is never passed over. Line breaks are gaps.
_TOKEN = re.compile(
    r"[^\W_]+?(?=n['\u2019]t\b)|n['\u2019]t\b|[^\W_]+(?:&[^\W_]+)?(?:['\u2019](?:s|ve|re|d)\b)?|\n+"
    r"|[^\w\s?.!:;()\"'\u2018\u2019\u201c\u201d\u2013\u2014-]",
    re.IGNORECASE,
)
_SHORTENED_ENDING = re.compile(r"['\u2019](?:s|ve|re|d)$")
_NEGATIVE_VERB = re.compile(r"n['\u2019]t|(?:did|does|do|was|were|is|are|has|have|had)nt")
_PASSED_OVER = ("the", "related")
_MOST_WORDS = 9
_SHORTEST_MENDED = 6
_ANY_EVENT = "event"
# The stemmer does not know that "fell" is a fall, and takes "medical" for "medication".
_OWN_STEMS = {"fell": "fall", "fallen": "fall", "medical": "medical"}

_PLACE_NOUNS = ("ward", "unit", "department")
_PLACE_NOUN_AT_THE_END = re.compile(rf" (?:{'|'.join(_PLACE_NOUNS)})$", re.IGNORECASE)
_SITE_NOUNS_AT_THE_END = re.compile(
    r"(?: (?:general|community|district|university|royal|hospital|infirmary|site|campus))+$", re.IGNORECASE
)
_SUBJECT_NOUN_AT_THE_END = re.compile(r" (?:errors?|problems?|safety)$|(?<!al) complications$", re.IGNORECASE)
_PAIR = re.compile(r"(\w+) (?:and|or) (\w+)")
_ONLY_IF_TAGGED = "“{words}” counts the events that someone tagged with “{label}”."
_MAY_BE_WIDER = "“{words}” is counted as the term “{label}”, which may take in more."

# What people call some of the starter taxonomy's terms when they count, though no report would be tagged so.
_NAMES_BY_LABEL = {
    "Medicine": ["medical ward", "medical unit", "medical area", "medical patient"],
    "Surgery": ["surgical ward", "surgical unit", "surgical area", "surgical patient"],
    "Mental health": ["psychiatric ward", "psychiatric patient"],
    "Care of older people": ["elderly ward", "elderly care ward"],
    "IT systems": ["IT incident"],
    "Medicine allergy": ["allergy"],
    "Mislabelled specimen": ["specimen labelling", "sample labelling"],
    "Inpatient ward": ["inpatient"],
    "Medication safety": ["drug", "medicines", "med", "meds"],
    "Healthcare-associated infections": ["infection"],
    "Absconding or missing patient": ["missing patient"],
}

_LabelsAndSynonyms = tuple[list[tuple[str, Value]], list[tuple[str, Value]]]


@dataclass(frozen=True)
class _Token:
    typed: str
    start: int
    end: int


@dataclass(frozen=True)
class _Cutting:
    pieces: list[Piece]
    unknown: int  # How many of its words are in no known name.


def _words_in(text: str) -> list[str]:
    words = [_SHORTENED_ENDING.sub("", fold(word)) or word for word in _TOKEN.findall(text)]
    return ["not" if _NEGATIVE_VERB.fullmatch(word) else word for word in words if word not in _PASSED_OVER]


def _exactly(word: str) -> str:
    """A "medicine error" is a "medicine incident"."""
    one = singular(word)
    return _ANY_EVENT if one in EVENT_NOUNS else one


def _loosely(word: str) -> str:
    return _ANY_EVENT if _exactly(word) == _ANY_EVENT else _OWN_STEMS.get(word) or stem(word)


class _Names:
    """Phrases and their meanings. Of two meanings for one phrase, the earlier is the likelier."""

    def __init__(self, names: Iterable[tuple[str, Meaning]], key: Callable[[str], str] = _exactly) -> None:
        self._key = key
        self._meanings: dict[tuple[str, ...], list[Meaning]] = defaultdict(list)
        self.words: set[str] = set()
        for phrase, meaning in names:
            words = _words_in(phrase)
            self.words.update(words)
            self._meanings[tuple(map(key, words))].append(meaning)

    def meanings_of(self, words: Sequence[str]) -> list[Meaning]:
        return self._meanings.get(tuple(map(self._key, words)), []) if words else []


class Vocabulary:
    def __init__(self) -> None:
        self._plain = _plain_names(tuple(scales().harm.values()))
        self._places = _Names(_place_names())
        self._terms = _term_names(catalogue())
        self._dictionary = dictionary()
        self._finder = finder()
        self._mended = cache(self._mend)

    def pieces(self, text: str) -> list[Piece]:
        """Together they hold every word. As few as possible are unknown, and then the earlier are longest."""
        tokens = [_Token(match[0], *match.span()) for match in _TOKEN.finditer(text)]
        tokens = [token for token in tokens if fold(token.typed) not in _PASSED_OVER]

        best_from = {len(tokens): _Cutting([], unknown=0)}
        for position in reversed(range(len(tokens))):
            cuttings = []
            for length, piece in self._pieces_starting(text, tokens[position : position + _MOST_WORDS]):
                rest = best_from[position + length]
                cuttings.append(_Cutting([piece, *rest.pieces], rest.unknown))
            token = tokens[position]
            unknown = Piece(token.typed, (token.start, token.end), (Role.UNKNOWN,))
            rest = best_from[position + 1]
            cuttings.append(_Cutting([unknown, *rest.pieces], rest.unknown + 1))
            best_from[position] = min(cuttings, key=lambda cutting: cutting.unknown)
        return best_from[0].pieces

    def _pieces_starting(self, text: str, tokens: list[_Token]) -> Iterator[tuple[int, Piece]]:
        """Those that start with the first token, the longest first, each with its length in tokens."""
        first = tokens[0]
        if first.typed.isspace():
            yield 1, Piece("", (first.start, first.end), (Role.GAP,))
            return
        for length in range(len(tokens), 0, -1):
            end = tokens[length - 1].end
            words = text[first.start : end]
            piece = None if "\n" in words else self._piece(words, (first.start, end))
            if piece:
                yield length, piece

    def _piece(self, words: str, span: tuple[int, int]) -> Piece | None:
        meanings = self._meanings(words)
        # A ward's shorthand may be a term's synonym too, and the ward is then the likelier.
        written_out = self._dictionary.in_plain_words(words.upper())
        is_all_words = all(token[0].isalnum() for token in _TOKEN.findall(words))
        if is_all_words and not (meanings and isinstance(meanings[0], Role)):
            places = self._places.meanings_of(_words_in(written_out))
            meanings = [*places, *meanings] or self._meanings(written_out)
        if meanings:
            return Piece(words, span, tuple(meanings))

        mended = " ".join(self._mended(word) for word in _words_in(words))
        meanings = self._meanings(mended)
        if meanings and isinstance(meanings[0], Value):
            return Piece(words, span, tuple(meanings), note=f"“{words}” is read as “{mended}”.")
        return Piece(words, span, tuple(meanings)) if meanings else None

    def _meanings(self, phrase: str) -> list[Meaning]:
        words = _words_in(phrase)
        certain = [*self._plain.meanings_of(words), *self._places.meanings_of(words)]
        terms = [meaning for names in self._terms for meaning in names.meanings_of(words)]
        return [*certain, *self._terms_or_mention(phrase, terms)]

    def _terms_or_mention(self, phrase: str, terms: list[Meaning]) -> list[Meaning]:
        """Warfarin is a synonym of "Anticoagulants", so that reports find their term, but is only one."""
        entities = self._finder.known(phrase)
        named = [name for span, (_, name) in entities if span == (0, len(phrase))]
        if not named:
            # Likewise "penicillin allergy" is read as a drug and an allergy.
            drugs = [name for _, (kind, name) in entities if kind == EntityKind.DRUG]
            return [value for value in terms if all(_is_of(value, drug) for drug in drugs)]
        name = named[0]
        same: list[Meaning] = [
            replace(value, note="") for value in terms if isinstance(value, Value) and _is_of(value, name)
        ]
        return same or [Value.of(Field.MENTION, name)]

    def _mend(self, word: str) -> str:
        """The one known word that is a slip of the finger away, or else the word itself."""
        if len(word) < _SHORTEST_MENDED or word_hash(word) in everyday_words():
            return word
        drugs = self._finder.known(self._dictionary.in_plain_words(word))
        if drugs and drugs[0][0][0] == 0:
            _, (_, usual_name) = drugs[0]
            return usual_name
        known = self._plain.words.union(self._places.words, *(names.words for names in self._terms))
        near = process.extract(singular(word), known, scorer=OSA.distance, score_cutoff=1)
        return near[0][0] if len(near) == 1 else word


@lru_cache(maxsize=1)
def _plain_names(harm_levels: tuple[HarmLevel, ...]) -> _Names:
    return _Names(plain_meanings({level.grade: level for level in harm_levels}))


def _place_names() -> Iterator[tuple[str, Value]]:
    """Birch ward is also Birch. A name that two sites use means the units of both."""
    unit_ids_by_name = defaultdict(set)
    unit_ids_by_short_name = defaultdict(set)
    unit_ids_by_site = defaultdict(set)
    for unit in Unit.objects.select_related("site"):
        unit_ids_by_site[unit.site].add(unit.pk)
        unit_ids_by_name[fold(unit.name)].add(unit.pk)
        unit_ids_by_short_name[fold(_PLACE_NOUN_AT_THE_END.sub("", unit.name))].add(unit.pk)

    for name, unit_ids in unit_ids_by_name.items():
        yield name, Value.of(Field.UNIT, *unit_ids)
    for name, unit_ids in unit_ids_by_short_name.items():
        for noun in ("", *_PLACE_NOUNS, _ANY_EVENT):
            yield f"{name} {noun}", Value.of(Field.UNIT, *unit_ids)
    for site, unit_ids in unit_ids_by_site.items():
        for name in (site.name, _SITE_NOUNS_AT_THE_END.sub("", site.name)):
            yield name, Value.of(Field.SITE, *unit_ids)


@lru_cache(maxsize=1)
def _term_names(taxonomy: Catalogue) -> list[_Names]:
    """What went wrong is known by any form of its words. Other terms are not: nurses are not "Nursing"."""
    subjects: list[_LabelsAndSynonyms] = []
    factors: list[_LabelsAndSynonyms] = []
    others: list[_LabelsAndSynonyms] = []
    for term in sorted(taxonomy.terms.values(), key=lambda term: term.retired):
        current = taxonomy.current(term.pk)
        labels = [(name, _value(current, name)) for name in _labels_of(term)]
        synonyms = [(name, _value(current, name)) for name in term.synonyms]
        if term.axis.kind == AxisKind.SUBJECT:
            subjects.append((labels, [named for named in synonyms if not _is_narrower(named[0], term)]))
        elif term.axis.kind == AxisKind.CIRCUMSTANCE:
            factors.append((labels, []))
            others.append(([], synonyms))
        elif term.axis.kind == AxisKind.UNIT:
            others.append((labels, synonyms))
        else:
            # "Nurses" would be those who should learn from an event, so the axis has to be named.
            others.append(([(f"{term.axis.name} {term.label}", _value(current, term.label))], []))
    return [
        _Names(_labels_first(subjects), _loosely),
        _Names(_labels_first(factors), _loosely),
        _Names(_labels_first(others)),
    ]


def _labels_first(names: Sequence[_LabelsAndSynonyms]) -> Iterator[tuple[str, Value]]:
    for labels, _ in names:
        yield from labels
    for _, synonyms in names:
        yield from synonyms


def _labels_of(term: Term) -> list[str]:
    """Also "prescribing" for "Prescribing error", and "violence" for "Violence and aggression"."""
    labels = [term.label, *_NAMES_BY_LABEL.get(term.label, [])]
    if term.axis.kind == AxisKind.SUBJECT:
        labels.append(_SUBJECT_NOUN_AT_THE_END.sub("", term.label))
    pair = _PAIR.fullmatch(term.label)
    if pair and term.axis.kind != AxisKind.UNIT:
        labels += pair.groups()
    return labels


def _value(term: Term, name: str) -> Value:
    own_names = [term.label, *_NAMES_BY_LABEL.get(term.label, [])]
    note = ""
    if term.axis.kind == AxisKind.CIRCUMSTANCE:
        note = _ONLY_IF_TAGGED
    elif not any(_is_said_by(name, own_name) for own_name in own_names):
        note = _MAY_BE_WIDER
    return Value(Field.TERM, frozenset([term.pk]), term, note.replace("{label}", term.label))


def _stems(phrase: str) -> set[str]:
    return {_loosely(word) for word in _words_in(phrase)} - {_ANY_EVENT}


def _is_said_by(name: str, label: str) -> bool:
    return _stems(name) <= _stems(label)


def _is_of(meaning: Meaning, name: str) -> bool:
    """Whether it is a term whose label has that name."""
    return isinstance(meaning, Value) and meaning.term is not None and _is_said_by(name, meaning.term.label)


def _is_narrower(synonym: str, term: Term) -> bool:
    """An "unwitnessed fall" is a fall with one more word, which counting all falls would pass over."""
    stems = _stems(synonym)
    if stems <= _stems(term.label):
        return False
    return any(set() < _stems(name) < stems for name in (term.label, *term.synonyms))
