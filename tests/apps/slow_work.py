"""Watching for slow work inside a transaction, which on SQLite keeps every other writer waiting."""

import sys
import traceback
from contextlib import contextmanager
from functools import wraps
from pkgutil import resolve_name

import pytest
from django.core.signals import request_started
from django.db import connection

# Each conversion, parsing or training goes through one of these, whoever calls it.
SLOW_WORK = {
    "pse_reporting.events.attachments.cleaning": "_convert",
    "ontology.tables.workbooks": "_open_sheets",
    "ontology.tables.grids:Grid": "checked_rows",
    "ontology.formats.loading": "_parser_for",
    "pse_reporting.exchange.question_files.loading": "read_questionnaires",
    "xlsxwriter:Workbook": "close",
    "docx.document:Document": "save",
    "pse_reporting.matching.text.suggester_training": "train_suggester",
    "narrative.cotraining": "cotrain",
    "similarity.relatedness:Relatedness": "build",
    "pse_reporting.matching.feedback.learning": "learn_weights",
    "pse_reporting.insights.factors.map_training": "check_edges",
    "patterns.recommending:Embedding": "train",
}
READERS_OF_STARTER_DATA = {
    "starter_taxonomy",
    "starter_entries",
    "starter_texts",
    "starter_crosswalks",
    "_rows",
}


@contextmanager
def noting_slow_work_in_transactions():
    """Yields the list of what was noted. An exception would not do, since jobs catch them and carry on."""
    noted = []
    opened_by_the_test = len(connection.atomic_blocks)

    def count_the_tests_transactions(**_):
        nonlocal opened_by_the_test
        opened_by_the_test = len(connection.atomic_blocks)

    def watched(work):
        @wraps(work)
        def watched_work(*args, **kwargs):
            if len(connection.atomic_blocks) > opened_by_the_test and not _is_starter_data():
                noted.append(work.__name__)
            return work(*args, **kwargs)

        return watched_work

    request_started.connect(count_the_tests_transactions)
    with pytest.MonkeyPatch.context() as patch:
        for owner_name, name in SLOW_WORK.items():
            owner = resolve_name(owner_name)
            patch.setattr(owner, name, watched(getattr(owner, name)))
        yield noted
    request_started.disconnect(count_the_tests_transactions)


def _is_starter_data():
    """The package's own tables are small, and take milliseconds."""
    callers = [frame.f_code.co_name for frame, _line in traceback.walk_stack(sys._getframe())]
    return "read_table" in callers and not READERS_OF_STARTER_DATA.isdisjoint(callers)
