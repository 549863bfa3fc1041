"""Rows that share an id are one event."""

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event
from tests.apps.exchange.files import import_file, import_text
from tests.apps.importing import BrowserImport
from tests.support import reference_data

PATIENTS = """id,occurred_on,narrative,unit,patient_reference,harm,Safety target
7,2025-03-04,Two doses were swapped.,Alder,P1,mild,ST13
8,2025-03-05,Fell,Birch,P3,none,
7,2025-03-04,Two doses were swapped.,ALDER,P2,death,ST19
7,,,,P4,none,
"""


def test_the_event_has_the_worst_harm_and_all_the_terms(units, term, pse):
    pse("import_reports", PATIENTS)
    event = Event.objects.get(reference="7")
    assert event.harm == "death"
    assert event.unit == units.alder
    assert event.narrative == "Two doses were swapped."
    assert set(event.term_ids()) >= {term("ST13").pk, term("ST19").pk}


def test_whose_harm_was_whose_is_stored(units, pse):
    pse("import_reports", PATIENTS)
    report = Event.objects.get(reference="7").report
    assert report.patient_reference == "P1; P2; P4"
    people = report.event.people.values_list("reference", "physical_harm")
    assert list(people) == [("P1", "mild"), ("P2", "death"), ("P4", "none")]


def test_the_command_says_how_many_were_joined(units, tmp_path):
    assert "3 rows that share an id are joined into 1 event" in import_text(tmp_path, PATIENTS)


def test_the_page_says_so_before_anything_is_written(cast, browser):
    assert "3 rows that share an id are joined" in BrowserImport(browser(cast.officer), PATIENTS).page()


def test_a_second_run_finds_the_joined_event(units, tmp_path):
    import_text(tmp_path, PATIENTS)
    assert "2 were here already" in import_text(tmp_path, PATIENTS)


@pytest.mark.parametrize(("rest", "subject"), [("2025-03-09,Fell,Alder", "date"), (",Fell,Birch", "unit")])
def test_rows_that_disagree_are_refused(units, pse, rest, subject):
    with pytest.raises(CommandError, match=f"Row 3, column “id”: .* row 2, with another {subject}"):
        pse("import_reports", f"id,occurred_on,narrative,unit\n7,2025-03-04,Fell,Alder\n7,{rest}\n")


@pytest.mark.parametrize("reference", ["1.2E+11", "N/A", "unknown"])
def test_rows_are_not_joined_by_what_is_no_id(pse, reference):
    with pytest.raises(CommandError, match="does not look like a whole id"):
        pse("import_reports", f"id,narrative\n{reference},Fell\n{reference},Wrong dose\n")


def test_an_id_with_decimals_is_the_same_id(pse):
    pse("import_reports", "id,narrative\n17,Fell\n17.0,Fell\n")
    assert Event.objects.get().reference == "17"


def test_one_row_does_not_hide_or_close_the_event_of_another(tmp_path):
    text = "id,narrative,status,set_aside,legal_hold\n1,Fell,closed,Test,\n1,Died,open,,A claim\n"
    said = import_text(tmp_path, text)
    event = Event.objects.get()
    assert event.is_open
    assert event.legal_hold == "A claim"
    assert "Rows that lose a value: 1 " in said


def test_patients_who_do_not_fit_the_field_are_still_people(pse):
    rows = "".join(f"1,Outbreak,Patient-{number:04}\n" for number in range(30))
    pse("import_reports", "id,narrative,patient_reference\n" + rows)
    report = Event.objects.get().report
    assert len(report.patient_reference) <= 200
    assert report.event.people.last().reference == "Patient-0029"


def test_a_joined_text_that_is_too_long_is_refused(pse):
    with pytest.raises(CommandError, match="The 2 rows with this id have 60,002 characters"):
        pse("import_reports", f"id,narrative\n1,{'a' * 30_000}\n1,{'b' * 30_000}\n")


def test_a_text_file_of_maude_has_both_texts_of_an_event():
    folder = reference_data("failing")
    import_file(folder / "foitext.txt", "--mapping", str(folder / "foitext.mapping.json"))
    assert Event.objects.count() == 2
    assert Event.objects.get(reference="500001").narrative.endswith(
        "INFUSION.\n\nTHE MAKER FOUND A WORN DOOR LATCH."
    )
