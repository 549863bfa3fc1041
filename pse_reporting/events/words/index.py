"""The word index of whichever database is in use.

It is no model and has no migration: it is made from the reports, and is in no backup. Triggers keep it,
so it follows plain SQL too. Without it a search finds the same, but reads every report.
"""

from collections.abc import Sequence

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from pse_reporting.events.id_sets import ids_in
from pse_reporting.events.models import Report
from pse_reporting.events.words import postgres_index, sqlite_index
from pse_reporting.events.words.letter_case import containing
from pse_reporting.events.words.searched_text import SEARCHED_FIELDS


def build_word_index() -> None:
    """Make whatever is missing of it."""
    if Report._meta.db_table not in connection.introspection.table_names():
        return
    if connection.vendor == "sqlite":
        sqlite_index.build()
    else:
        postgres_index.build()


def drop_word_index() -> None:
    """Before very many reports are loaded, since one build afterwards is quicker."""
    if connection.vendor == "sqlite":
        sqlite_index.drop()
    else:
        postgres_index.drop()


def events_with(words: Sequence[str]) -> RawSQL:
    """The ids of the events whose report has every word, if only as part of one, in any letter case."""
    if words and connection.vendor == "postgresql" and postgres_index.is_kept():
        return postgres_index.events_with(words)
    if words and connection.vendor == "sqlite" and sqlite_index.is_kept():
        return _with_sqlite_index(words)
    return _by_reading(Report.objects.all(), words)


def _with_sqlite_index(words: Sequence[str]) -> RawSQL:
    indexed = [word for word in words if sqlite_index.can_find(word)]
    too_short = [word for word in words if not sqlite_index.can_find(word)]
    if not too_short:
        return sqlite_index.events_with(indexed)
    candidates = sqlite_index.reports_with(indexed) if indexed else Report.objects.all()
    return _by_reading(candidates, too_short)


def _by_reading(reports: QuerySet[Report], words: Sequence[str]) -> RawSQL:
    for word in words:
        reports = reports.filter(containing(word, SEARCHED_FIELDS))
    return ids_in(reports.values("event"))
