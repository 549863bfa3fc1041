"""SQLite's word index: an FTS5 table of every three characters of each report, which triggers keep."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from itertools import product
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from pse_reporting.events.models import Report
from pse_reporting.events.words.letter_case import cases_of
from pse_reporting.events.words.searched_text import searched_text

_TRIGRAM = 3
_PAGES_A_MERGE = 2_000
# A waiting writer tries for the lock ten times a second.
_SECONDS_BETWEEN_MERGES = 0.11


def _entry_for(row: str) -> str:
    """The space makes the text's last two characters begin a trigram, as any other two do."""
    return f"{row}.id, {searched_text(row)} || ' '"


_ADD = f"INSERT INTO report_words (rowid, text) VALUES ({_entry_for('new')});"
# The table keeps no copy of the text, so it must be told what to take out.
_TAKE_OUT = f"INSERT INTO report_words (report_words, rowid, text) VALUES ('delete', {_entry_for('old')});"
_HAS_CHANGED = f"({_entry_for('old')}) IS NOT ({_entry_for('new')})"

# The kind, the name and the definition of each.
_PARTS = (
    ("VIRTUAL TABLE", "report_words", "USING fts5 (text, content='', tokenize=trigram)"),
    ("VIRTUAL TABLE", "report_trigrams", "USING fts5vocab (report_words, row)"),
    ("INDEX", "event_of_report", "ON events_report (id, event_id)"),
    ("TRIGGER", "report_words_added", f"AFTER INSERT ON events_report BEGIN {_ADD} END"),
    ("TRIGGER", "report_words_deleted", f"AFTER DELETE ON events_report BEGIN {_TAKE_OUT} END"),
    (
        "TRIGGER",
        "report_words_changed",
        f"AFTER UPDATE ON events_report WHEN {_HAS_CHANGED} BEGIN {_TAKE_OUT} {_ADD} END",
    ),
)
# Left to itself, SQLite would read each report's whole row for the id of its event.
_EVENTS_FOUND = """
    SELECT event_id FROM report_words(%s) AS found
    CROSS JOIN events_report INDEXED BY event_of_report ON id = found.rowid
"""


def is_kept() -> bool:
    """A migration that rebuilds the table of reports drops its triggers."""
    names = [name for _, name, _ in _PARTS]
    places = ", ".join(["%s"] * len(names))
    return len(_column(f"SELECT name FROM sqlite_master WHERE name IN ({places})", names)) == len(names)


def build() -> None:
    if not _has_trigrams():
        drop()
    elif not is_kept():
        with transaction.atomic(), connection.cursor() as cursor:
            drop()
            for kind, name, definition in _PARTS:
                cursor.execute(f"CREATE {kind} {name} {definition}")
            entries = f"SELECT {_entry_for('report')} FROM events_report AS report"
            cursor.execute(f"INSERT INTO report_words (rowid, text) {entries}")


def drop() -> None:
    with connection.cursor() as cursor:
        for kind, name, _ in reversed(_PARTS):
            cursor.execute(f"DROP {kind.removeprefix('VIRTUAL ')} IF EXISTS {name}")


@cache
def _has_trigrams() -> bool:
    """SQLite has had them since 3.34, unless it was built without FTS5."""
    with closing(sqlite3.connect(":memory:")) as trial:
        try:
            trial.execute("CREATE VIRTUAL TABLE trial USING fts5 (text, tokenize=trigram)")
        except sqlite3.OperationalError:
            return False
    return True


def can_find(word: str) -> bool:
    return len(word) >= _TRIGRAM - 1


def events_with(words: Sequence[str]) -> RawSQL:
    return RawSQL(_EVENTS_FOUND, [_query_for(words)])


def reports_with(words: Sequence[str]) -> QuerySet[Report]:
    return Report.objects.filter(pk__in=RawSQL("SELECT rowid FROM report_words(%s)", [_query_for(words)]))


def _query_for(words: Sequence[str]) -> str:
    conditions = []
    for word in words:
        phrases = [word] if len(word) >= _TRIGRAM else _trigrams_beginning(word)
        if not phrases:
            phrases = [f"{word} "]  # FTS5 needs something to look for, and will not find this.
        quoted = ['"' + phrase.replace('"', '""') + '"' for phrase in phrases]
        conditions.append(f"({' OR '.join(quoted)})")
    return " AND ".join(conditions)


def _trigrams_beginning(pair: str) -> list[str]:
    spellings = [pair.lower()] if pair.isascii() else map("".join, product(*map(cases_of, pair)))
    trigrams = []
    for spelling in spellings:
        bounds = [spelling, spelling + "\U0010ffff"]
        trigrams += _column("SELECT term FROM report_trigrams WHERE term BETWEEN %s AND %s", bounds)
    return trigrams


def merge_away_erased_text() -> None:
    """FTS5 only notes a deletion, and keeps the old entries until it merges all its segments into one."""
    build()
    if not is_kept():
        return
    # A negative number begins a merge of every segment, and a positive one goes on with it.
    _merge(-_PAGES_A_MERGE)
    while _merge(_PAGES_A_MERGE):
        time.sleep(_SECONDS_BETWEEN_MERGES)


@transaction.atomic
def _merge(pages: int) -> bool:
    """Returns whether there was anything to merge. The command itself counts as one change."""
    (changes_before,) = _column("SELECT total_changes()")
    _column("INSERT INTO report_words (report_words, rank) VALUES ('merge', %s)", [pages])
    (changes,) = _column("SELECT total_changes()")
    return bool(changes - changes_before > 1)


def _column(query: str, parameters: Sequence[object] = ()) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, list[Any](parameters))
        return [value for (value,) in cursor.fetchall()]
