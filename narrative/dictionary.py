"""Ward writing in plain words: abbreviations, brand names, other spellings and misspelt medicines."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files
from itertools import compress

from rapidfuzz import process
from rapidfuzz.distance import OSA

from narrative.expressions import one_word_of
from narrative.words import WORD, everyday_words, word_hash, words_and_starts
from ontology.tables import Problem, Row, Source, TableError, read_table
from ontology.text import fold

MAX_ENTRY_LENGTH = 200
_SHORTEST_WITH_ONE_SLIP = 6
_SHORTEST_WITH_TWO_SLIPS = 9

# Each column of an imported file, with the other headings that it may have.
_COLUMNS = {
    "name": (
        "written",
        "drug",
        "drug name",
        "medicine",
        "medication",
        "product",
        "item",
        "generic",
        "generic name",
    ),
    "means": ("meaning", "class", "drug class", "therapeutic class", "bnf class", "bnf category", "category"),
    "brands": ("brand", "brand name", "brand names", "trade name"),
    "kind": (),
}
_DOSE_FORM = one_word_of(
    "tab cap tablet capsule injection infusion solution suspension cream ointment inhaler oral"
)
_STRENGTH_OR_FORM = re.compile(rf"\s+(?:\(|\d|{_DOSE_FORM}s?\b).*", re.DOTALL)


class Kind(StrEnum):
    """An abbreviation or a spelling is replaced by its meaning.

    A drug is kept, with its meaning beside it, and is recognised when misspelt.
    """

    ABBREVIATION = "abbreviation"
    DRUG = "drug"
    SPELLING = "spelling"


@dataclass(frozen=True)
class Entry:
    """A word or phrase as it is `written`, and what it `means`.

    If it is written in capitals, it counts only when typed in capitals: "NEWS", but not "news".
    """

    written: str
    means: str
    kind: Kind

    @property
    def plain(self) -> str:
        """The words that stand for this entry in a text."""
        if self.kind == Kind.DRUG:
            return f"{self.written} {self.means}".strip()
        return self.means


@dataclass(frozen=True)
class Word:
    """A word or known phrase as it was `typed`, its `plain` words, and its `start` in characters."""

    typed: str
    plain: str
    start: int

    @property
    def end(self) -> int:
        """The position just after its last character."""
        return self.start + len(self.typed)


@dataclass(frozen=True)
class Words:
    """A run of words, as a list for each part of a `Word`. Most texts never need an object for each."""

    typed: list[str]
    plain: list[str]
    starts: list[int]

    @classmethod
    def of(cls, words: list[Word]) -> "Words":
        """Take words, and return them as a run."""
        return cls(
            typed=[word.typed for word in words],
            plain=[word.plain for word in words],
            starts=[word.start for word in words],
        )

    def __len__(self) -> int:
        return len(self.typed)

    def __iter__(self) -> Iterator[Word]:
        return map(Word, self.typed, self.plain, self.starts)

    def between(self, first: int, end: int) -> "Words":
        """Take two places, and return the words from the first until just before the other."""
        return Words(self.typed[first:end], self.plain[first:end], self.starts[first:end])

    def without(self, places: Collection[int]) -> "Words":
        """Take places, and return all the other words."""
        if not places:
            return self
        is_kept = [True] * len(self)
        for place in places:
            is_kept[place] = False
        return Words(
            typed=list(compress(self.typed, is_kept)),
            plain=list(compress(self.plain, is_kept)),
            starts=list(compress(self.starts, is_kept)),
        )

    def first_from(self, position: int) -> int:
        """Take a position in characters, and return the place of the first word from there on."""
        return bisect_left(self.starts, position)

    def end_of(self, place: int) -> int:
        """Take a word's place, and return the position just after its last character."""
        return self.starts[place] + len(self.typed[place])


class Dictionary:
    """Entries, ready to be looked up in a text."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        """Take entries, such as `starter_entries()`. Of two that are written alike, the later stands."""
        self.entries = list(entries)
        self._by_words: dict[tuple[str, ...], Entry] = {}
        self._longest_from: dict[str, int] = {}  # For a first word, the most words in an entry.
        self._drugs_by_initial: dict[str, list[str]] = defaultdict(list)
        for entry in self.entries:
            self._add(entry)
        self._mended = lru_cache(maxsize=100_000)(self._mend)

    def _add(self, entry: Entry) -> None:
        words = tuple(WORD.findall(fold(entry.written)))
        if not words:
            return
        first = words[0]
        self._by_words[words] = entry
        self._longest_from[first] = max(len(words), self._longest_from.get(first, 0))
        if entry.kind == Kind.DRUG and len(words) == 1:
            self._drugs_by_initial[first[0]].append(first)

    def read(self, text: str) -> Words:
        """Take a text, and return its words in order. A phrase that has an entry is one `Word`."""
        typed, starts = words_and_starts(text)
        mended = list(map(self._mended, typed))
        words = Words(typed, list(typed), starts)

        rest_of_phrases: list[int] = []
        reached = 0
        for place in [place for place, word in enumerate(mended) if word in self._longest_from]:
            found = place >= reached and self._look_up(mended, place, typed=typed[place])
            if found:
                entry, length = found
                reached = place + length
                words.typed[place] = text[starts[place] : words.end_of(reached - 1)]
                words.plain[place] = entry.plain
                rest_of_phrases += range(place + 1, reached)
        return words.without(rest_of_phrases)

    def drugs_in(self, text: str) -> Iterator[Word]:
        """Take a text, and yield the words and phrases in it that name a drug, misspelt or not."""
        for word in self.read(text):
            mended = tuple(self._mended(part) for part in WORD.findall(word.typed))
            entry = self._by_words.get(mended)
            if entry and entry.kind == Kind.DRUG and word.plain == entry.plain:
                yield word

    def in_plain_words(self, text: str) -> str:
        """Take a text, and return its plain words with spaces between them and no punctuation."""
        return " ".join(self.read(text).plain)

    def _look_up(self, words: list[str], position: int, *, typed: str) -> tuple[Entry, int] | None:
        """The longest entry that starts here, and how many words it covers."""
        longest = min(self._longest_from[words[position]], len(words) - position)
        for length in range(longest, 0, -1):
            entry = self._by_words.get(tuple(words[position : position + length]))
            if entry and (typed.isupper() or not entry.written.isupper()):
                return entry, length
        return None

    def _mend(self, typed: str) -> str:
        """The word without case or accents, or the medicine that it is a slip or two away from."""
        word = fold(typed)
        if len(word) < _SHORTEST_WITH_ONE_SLIP:
            return word
        if word in self._longest_from or word_hash(word) in everyday_words():
            return word
        slips = 1 if len(word) < _SHORTEST_WITH_TWO_SLIPS else 2
        drugs = self._drugs_by_initial.get(word[0], [])
        nearest = process.extractOne(word, drugs, scorer=OSA.distance, score_cutoff=slips)
        return nearest[0] if nearest else word


def read_entries(data: Source) -> list[Entry]:
    """Take a CSV or Excel file, and return its entries.

    It is a dictionary (written, means, kind) or a formulary (generic name, class, brand names).
    Raises `TableError`, which names every row that is wrong.
    """
    entries = []
    problems = []
    for row in read_table(data, _COLUMNS, ["name"]).rows:
        problem = _problem_in(row)
        if problem:
            problems.append(problem)
        else:
            entries += _entries_in(row)
    if problems:
        raise TableError(problems)
    return entries


def _problem_in(row: Row) -> Problem | None:
    kind = _kind_in(row)
    if kind not in list(Kind):
        return Problem(row.number, "kind", f"Write one of {', '.join(Kind)}.")

    means = _meaning_in(row)
    lacks_meaning = not means and kind != Kind.DRUG
    if lacks_meaning or not WORD.search(row["name"]):
        return Problem(row.number, "", "Give what is written and, unless it is a drug, what it means.")

    texts = [f"{row['name']} {means}", *_brands_in(row)]
    if any(len(text) > MAX_ENTRY_LENGTH for text in texts):
        return Problem(row.number, "", f"An entry can have {MAX_ENTRY_LENGTH} characters.")
    return None


def _entries_in(row: Row) -> list[Entry]:
    """The row's own entry, and one for each brand."""
    kind = Kind(_kind_in(row))
    means = _meaning_in(row)
    written = _bare(row["name"]) if kind == Kind.DRUG else row["name"]
    brand_means = f"{written} {means}".strip()
    brands = [Entry(_bare(brand), brand_means, Kind.DRUG) for brand in _brands_in(row)]
    return [Entry(written, means, kind), *brands]


def _kind_in(row: Row) -> str:
    """A formulary has no such column, and lists only drugs."""
    return fold(row["kind"]) or Kind.DRUG


def _meaning_in(row: Row) -> str:
    return row.value("means").lower()


def _brands_in(row: Row) -> list[str]:
    if not row.value("brands"):
        return []
    brands = [brand.strip() for listed in row.list("brands") for brand in listed.split(",")]
    return [brand for brand in brands if brand]


def _bare(drug: str) -> str:
    """“Warfarin 5mg tablets” is written “warfarin” in a report."""
    return _STRENGTH_OR_FORM.sub("", drug.lower())


def starter_entries() -> list[Entry]:
    """Return the model-written entries that an installation starts with."""
    return read_entries((files("narrative") / "data" / "dictionary.csv").read_bytes())
