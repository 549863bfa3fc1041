"""Every `duplicate_of` is followed to a counted event, or else is named."""

from itertools import permutations

import pytest

from pse_reporting.events.models import Event
from tests.apps.exchange.files import import_text
from tests.apps.importing import BrowserImport

HEADER = "id,narrative,harm,duplicate_of,set_aside\n"
CHAIN = ["A,Fell,mild,,\n", "B,Fell,none,A,\n", "C,Fell,death,B,\n"]


def counted():
    return {event.reference: event.harm for event in Event.objects.all() if event.is_counted}


@pytest.mark.parametrize("rows", list(permutations(CHAIN)))
def test_a_chain_is_one_event_in_any_order(pse, rows):
    pse("import_reports", HEADER + "".join(rows))
    assert counted() == {"A": "death"}


def test_a_chain_is_followed_through_a_stored_report(pse):
    pse("import_reports", HEADER + "".join(CHAIN[:2]))
    pse("import_reports", HEADER + CHAIN[2])
    assert counted() == {"A": "death"}


def test_rows_that_name_each_other_are_one_event(pse):
    pse("import_reports", HEADER + "A,Fell,mild,B,\nB,Fell,severe,A,\nC,Fell,none,C,\n")
    assert counted() == {"A": "severe", "C": "none"}


@pytest.mark.parametrize("options", [(), ("--dry-run",)])
def test_a_missing_id_is_named(tmp_path, options):
    said = import_text(tmp_path, HEADER + "A,Fell,mild,Z9,\n", *options)
    assert "could not be linked to the event which they name: 1." in said
    assert "row 2 (“Z9”)" in said


def test_the_page_names_it_before_anything_is_written(cast, browser):
    assert "row 2 (“Z9”)" in BrowserImport(browser(cast.officer), HEADER + "A,Fell,mild,Z9,\n").page()


def test_a_death_is_not_linked_to_an_event_that_is_set_aside(tmp_path):
    said = import_text(tmp_path, HEADER + "A,Fell,,,Test\nB,Fell,none,A,\nC,Died,death,B,\n")
    assert counted() == {"B": "death"}
    assert "row 3 (“A”)" in said
