"""The word index finds what reading every report would, and keeps nothing of erased text."""

import pytest
from django.db import connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events import id_sets
from pse_reporting.events.models import Event, Report
from pse_reporting.events.selection import Selection
from pse_reporting.events.words import sqlite_index
from pse_reporting.events.words.index import build_word_index, drop_word_index, events_with
from pse_reporting.remembering import remembering

TEXTS = [
    {"narrative": "Given IV heparin, 50% too fast", "immediate_action": "Stopped the pump"},
    {"narrative": 'She said "no" in the café', "prevention": "Ask_first\\later"},
    {"narrative": "ПАЦИЕНТ упал дважды, ΟΔΟΣ", "patient_reference": "Q7"},
    {"narrative": "患者が転倒した NOT (near) a bed*"},
]
SEARCHES = [
    *["HEPAR", "pump heparin", "iv", "q7", "q", "iv q", "% heparin", "zq", "zq heparin", "faststopped"],
    *["50%", "5%t", "k_f", "a_k", "t\\l", '"no"', '"n', "CAFÉ", "FÉ", "cafe"],
    *["пациент", "УП", "Ж", "οδος", "転倒", "患者が", "NOT", "(near)", "bed*", "be*", "-"],
]
only_on_sqlite = pytest.mark.skipif("connection.vendor != 'sqlite'", reason="PostgreSQL has no FTS5")


@pytest.fixture
def reports():
    events = [Event.objects.create(reference=f"Ref-{letter}{letter}{letter}") for letter in "abcd"]
    return [Report.objects.create(event=event, **texts) for event, texts in zip(events, TEXTS, strict=True)]


def found(words):
    return set(Selection(words=words).events_for(OPERATOR).values_list("pk", flat=True))


def by_reading(words, reports):
    event_ids = set()
    for report, texts in zip(reports, TEXTS, strict=True):
        text = " ".join(texts.values()).casefold()
        if all(word.strip('"') in text for word in words.casefold().split()):
            event_ids.add(report.event_id)
    return event_ids


def test_a_search_finds_the_same_with_the_index_without_it_and_after_a_new_build(reports):
    expected = {words: by_reading(words, reports) for words in SEARCHES}
    assert {words: found(words) for words in SEARCHES} == expected
    connection.check_constraints()  # PostgreSQL alters no table while it owes such checks.
    drop_word_index()
    assert {words: found(words) for words in SEARCHES} == expected
    build_word_index()
    assert {words: found(words) for words in SEARCHES} == expected


@pytest.mark.parametrize(
    "typed",
    [
        "O'Brien",
        "D\u2019Arcy",
        "Mu\u0308ller",
        "Émile",
        '"dextrose bolus"',
        "“dextrose bolus”",
        "dextrose, bolus",
    ],
)
def test_a_search_finds_words_however_a_keyboard_types_them(reports, file, typed):
    event = file(narrative="O\u2019Brien, D'Arcy, Müller and Emile gave a dextrose bolus")
    assert found(typed) == {event.pk}


def test_a_search_reads_no_report_and_runs_once_for_a_page(reports):
    with CaptureQueriesContext(connection) as queries, remembering():
        assert found("heparin iv") == found("heparin iv") == {reports[0].event_id}
    searches = [query["sql"] for query in queries if "FROM report_words" in query["sql"]]
    assert len(searches) == 1
    assert not any("narrative" in query["sql"] for query in queries)


@only_on_sqlite
def test_a_search_reads_no_table_from_end_to_end(reports):
    plans = []

    def explain(execute, sql, parameters, many, context):
        if "found_ids" in sql:
            execute(f"EXPLAIN QUERY PLAN {sql}", parameters, many, context)
            plans.extend(step for *_, step in context["cursor"].fetchall())
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(explain):
        found("heparin")
    assert any("person_by_reference" in step for step in plans)
    assert not any(step.startswith("SCAN events_") for step in plans)


def test_many_ids_select_the_same_as_few(reports, monkeypatch):
    monkeypatch.setattr(id_sets, "_MOST_LISTED", 0)
    wanted = {reports[0].event_id, reports[1].event_id}
    assert found("the") == wanted
    others = Event.objects.filter(~Q(Selection(words="the").condition(OPERATOR)))
    assert {event.pk for event in others} == {report.event_id for report in reports} - wanted


def test_the_index_follows_plain_sql(reports):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE events_report SET narrative = 'Warfarin' WHERE id = %s", [reports[0].pk])
        cursor.execute("DELETE FROM events_report WHERE id = %s", [reports[1].pk])
    assert found("warfarin pump") == {reports[0].event_id}
    for words in (["heparin"], ["café"]):
        assert not id_sets.fetch_ids(events_with(words)).size


@only_on_sqlite
def test_a_lost_trigger_loses_no_report(reports):
    """SQLite drops them when a migration rebuilds the table."""
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER report_words_added")
    late = Report.objects.create(event=Event.objects.create(reference="Late"), narrative="Warfarin")
    assert found("warfarin") == {late.event_id}
    build_word_index()
    assert sqlite_index.is_kept()
    assert found("warfarin") == {late.event_id}


@only_on_sqlite
def test_no_trigram_of_erased_text_outlasts_a_merge_in_several_steps(reports, monkeypatch):
    def stored_bytes():
        with connection.cursor() as cursor:
            cursor.execute("SELECT block FROM report_words_data UNION ALL SELECT term FROM report_words_idx")
            return b"".join(bytes(block or b"") for (block,) in cursor.fetchall())

    monkeypatch.setattr(sqlite_index, "_PAGES_A_MERGE", 1)
    monkeypatch.setattr(sqlite_index, "_SECONDS_BETWEEN_MERGES", 0)
    Report.objects.filter(pk=reports[0].pk).update(narrative=" ".join(map(str, range(5_000))))
    Report.objects.filter(pk=reports[2].pk).update(narrative="[removed]")
    reports[3].delete()
    traces = ["ци".encode(), "転倒".encode()]
    assert found("4999")
    assert all(trace in stored_bytes() for trace in traces)
    sqlite_index.merge_away_erased_text()
    assert not any(trace in stored_bytes() for trace in traces)
    assert found("4999")
