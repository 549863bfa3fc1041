"""Ward writing in plain words: abbreviations, brand names, other spellings and misspelt medicines."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from narrative.words import WORD, everyday_words, word_hash
from ontology.tables import Problem, TableError, read_table
from ontology.text import fold

MAX_ENTRY_LENGTH = 200
_SHORTEST_MISSPELLING = 6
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
_STRENGTH_OR_FORM = re.compile(
    r"\s+(\(|\d|(tab|cap|tablet|capsule|injection|infusion|solution|suspension|cream|ointment"
    r"|inhaler|oral)s?\b).*",
    re.S,
)


class Kind(StrEnum):
    ABBREVIATION = "abbreviation"
    DRUG = "drug"  # kept, with its meaning beside it, and recognised when misspelt
    SPELLING = "spelling"


@dataclass(frozen=True)
class Entry:
    written: str  # in capitals, it counts only when typed in capitals: NEWS, but not news
    means: str
    kind: Kind


@dataclass(frozen=True)
class Word:
    typed: str
    plain: str
    start: int


class Dictionary:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._by_words: dict[tuple[str, ...], Entry] = {}
        self._longest: dict[str, int] = {}
        self._drugs: dict[str, list[str]] = defaultdict(list)
        for entry in self.entries:
            if key := tuple(WORD.findall(fold(entry.written))):
                self._by_words[key] = entry
                self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))
                if entry.kind == Kind.DRUG and len(key) == 1:
                    self._drugs[key[0][0]].append(key[0])
        self._mended = lru_cache(maxsize=100_000)(self._mend)

    def read(self, text: str) -> Iterator[Word]:
        found = list(WORD.finditer(text))
        folded = [self._mended(match[0]) for match in found]
        position = 0
        while position < len(found):
            start, plain, length = found[position].start(), found[position][0], 1
            for span in range(min(self._longest.get(folded[position], 0), len(found) - position), 0, -1):
                entry = self._by_words.get(tuple(folded[position : position + span]))
                if entry and (plain.isupper() or not entry.written.isupper()):
                    plain = (
                        f"{entry.written} {entry.means}".strip() if entry.kind == Kind.DRUG else entry.means
                    )
                    length = span
                    break
            position += length
            yield Word(text[start : found[position - 1].end()], plain, start)

    def _mend(self, typed: str) -> str:
        """The word without case or accents, or the medicine that it is a slip or two away from."""
        word = fold(typed)
        if len(word) < _SHORTEST_MISSPELLING or word in self._longest or word_hash(word) in everyday_words():
            return word
        slips = 1 if len(word) < 9 else 2
        near = process.extractOne(word, self._drugs.get(word[0], []), scorer=OSA.distance, score_cutoff=slips)
        return near[0] if near else word


def read_entries(data: bytes) -> list[Entry]:
    """A dictionary (written, means, kind) or a formulary (generic name, class, brand names)."""
    entries, problems = [], []
    for row in read_table(data, _COLUMNS, ["name"]).rows:
        kind = fold(row["kind"]) or Kind.DRUG
        means = row.value("means").lower()
        brands = [
            brand.strip() for cell in row.list("brands") for brand in cell.split(",") if row.value("brands")
        ]
        if kind not in list(Kind):
            problems.append(Problem(row.number, "kind", f"Write one of {', '.join(Kind)}."))
        elif not WORD.search(row["name"]) or not (means or kind == Kind.DRUG):
            problems.append(
                Problem(row.number, "", "Give what is written and, unless it is a drug, what it means.")
            )
        elif max(len(f"{row['name']} {means}"), *map(len, brands), 0) > MAX_ENTRY_LENGTH:
            problems.append(Problem(row.number, "", f"An entry can have {MAX_ENTRY_LENGTH} characters."))
        else:
            written = _bare(row["name"]) if kind == Kind.DRUG else row["name"]
            entries.append(Entry(written, means, Kind(kind)))
            entries += [
                Entry(_bare(brand), f"{written} {means}".strip(), Kind.DRUG) for brand in brands if brand
            ]
    if problems:
        raise TableError(problems)
    return entries


def _bare(drug: str) -> str:
    """“Warfarin 5mg tablets” is written “warfarin” in a report."""
    return _STRENGTH_OR_FORM.sub("", drug.lower())


def starter_entries() -> list[Entry]:
    return read_entries((files("narrative") / "data" / "dictionary.csv").read_bytes())
