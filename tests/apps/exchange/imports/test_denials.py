"""A cell that says no does nothing to its event."""

import pytest

from pse_reporting.events.models import Event
from tests.apps.exchange.files import import_text


@pytest.mark.parametrize("answer", ["No", "FALSE", "N/A", "0", "-", "none", "No - a real event"])
def test_a_denial_neither_hides_nor_restricts_a_death(tmp_path, answer):
    text = f"id,narrative,harm,set_aside,kept_from,duplicate_of\n1,Died,death,{answer},{answer},{answer}\n"
    said = import_text(tmp_path, text)
    event = Event.objects.get()
    assert event.is_counted
    assert not event.officers_only
    assert "could not be linked" not in said


@pytest.mark.parametrize("answer", ["Yes", "No patient was involved"])
def test_a_row_that_is_set_aside_is_named(tmp_path, answer):
    said = import_text(tmp_path, f"id,narrative,set_aside\n1,Fell,{answer}\n")
    assert not Event.objects.get().is_counted
    assert "sets aside, and that count in no figure: 1. See: row 2" in said
