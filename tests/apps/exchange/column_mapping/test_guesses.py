"""What an import does with the default guesses, and what it says of the values that are lost."""

import json

import pytest
from django.core.management import CommandError

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Event
from tests.apps.exchange.files import import_text
from tests.apps.importing import BrowserImport

PLACED = "id,narrative,site,unit\n"


@pytest.fixture
def admin(cast, units, browser):
    Unit.objects.create(site=units.alder.site, name="Ward A")
    Unit.objects.create(site=units.larch.site, name="ICU")
    return browser(cast.admin)


def places():
    return [f"{event.unit.site} > {event.unit}" for event in Event.objects.order_by("reference")]


def shown_values(upload):
    groups = upload.client.get(upload.url + "values/").context["groups"]
    return {value.text: value for group in groups for value in group.values}


@pytest.mark.parametrize(
    "place", ["South,Ward B", "North,PICU", "South,PICU", "North,Ward B", "South,Alder ward", "North,Aldar"]
)
def test_a_new_unit_keeps_its_name_and_site(admin, place):
    BrowserImport(admin, f"{PLACED}1,Fell,{place}\n").run()
    assert places() == [place.replace(",", " > ")]


@pytest.mark.parametrize("name", ["I.C.U", "The ICU", "ICU ward"])
def test_the_same_name_written_otherwise_is_proposed(admin, name):
    BrowserImport(admin, f"{PLACED}1,Fell,South,{name}\n").run()
    assert places() == ["South > ICU"]


def test_a_like_name_is_only_offered(admin):
    checked = BrowserImport(admin, f"{PLACED}1,Fell,North,Aldar\n")
    assert "If you mean North &gt; Alder" in admin.get(checked.url + "values/").text


def test_one_name_at_two_sites_has_a_meaning_at_each(admin):
    BrowserImport(admin, f"{PLACED}1,Fell,North,Alder ward\n2,Fell,South,Alder ward\n").run()
    assert places() == ["North > Alder", "South > Alder ward"]


def test_a_released_mapping_moves_no_row_from_its_stated_site(units, tmp_path):
    mapping = tmp_path / "mapping.json"
    columns = {heading: heading for heading in ("id", "narrative", "site", "unit")}
    mapping.write_text(json.dumps({"columns": columns, "values": {"unit": {"W1": "North > Alder"}}}))
    said = import_text(tmp_path, f"{PLACED}1,Fell,North,W1\n2,Fell,South,W1\n", "--mapping", str(mapping))
    assert places() == ["North > Alder", "South > W1"]
    assert "would move to another site: 1." in said
    assert "“W1” as “North > Alder”" in said


@pytest.mark.parametrize(
    ("text", "harm"),
    [("Catastrophic", "death"), ("4 - Major", "severe"), ("Mild (regraded Severe)", "severe")],
)
def test_serious_harm_in_other_words_is_proposed(admin, text, harm):
    BrowserImport(admin, f"id,narrative,harm\n1,Fell,{text}\n").run()
    assert Event.objects.get().harm == harm


@pytest.mark.parametrize("text", ["Catastrophic", "Bruise"])
def test_a_mark_outlasts_a_remembered_mapping(admin, text):
    BrowserImport(admin, f"id,narrative,harm\n1,Fell,{text}\n").run()
    assert shown_values(BrowserImport(admin, f"id,narrative,harm\n2,Fell,{text}\n"))[text].is_guess


def test_serious_harm_that_was_remembered_as_blank_is_proposed_again(admin):
    BrowserImport(admin, "id,narrative,harm\n1,Fell,Major\n", meanings={"Major": ""}).run()
    BrowserImport(admin, "id,narrative,harm\n2,Fell,Major\n").run()
    assert [event.harm for event in Event.objects.order_by("reference")] == ["", "severe"]


@pytest.mark.parametrize("options", [[], ["--mapping", "log.csv"]])
def test_the_command_loses_no_death_to_a_remembered_blank(admin, pse, options):
    BrowserImport(admin, "id,narrative,harm\n1,Fell,Catastrophic\n", meanings={"Catastrophic": ""}).run()
    with pytest.raises(CommandError, match="Catastrophic"):
        pse("import_reports", "id,narrative,harm\n2,Fell,Catastrophic\n", *options)
    assert Event.objects.count() == 1


def test_a_meaning_holds_in_every_letter_case(admin):
    text = "id,narrative,harm\n1,Fell,Bruise\n2,Fell,BRUISE\n"
    BrowserImport(admin, text, meanings={"Bruise": "mild"}).run()
    assert [event.harm for event in Event.objects.all()] == ["mild", "mild"]


def test_every_row_that_loses_a_value_is_counted_once(admin):
    text = (
        "id,narrative,site,unit,harm,kind,Safety target\n"
        "1,Fell,North,Alder,Bruise,Odd,\n"
        "2,Fell,North,,mild,,\n"
        "3,Fell,North,Alder,,,Misc\n"
        "4,Fell,North,Alder,N/A,,ST13\n"
    )
    checked = BrowserImport(admin, text, meanings={"Misc": ""})
    assert checked.upload.summary["losing_by_column"] == {"harm": 1, "kind": 1, "site": 1, "Safety target": 1}
    assert "Rows that lose a value: 3 " in checked.page()
    assert "Rows that lose a value: 3 " in checked.run().page()
    assert Event.objects.get(reference="1").report.other_columns == {"harm": "Bruise", "kind": "Odd"}


def test_a_finished_summary_quotes_no_cell(admin):
    done = BrowserImport(admin, "id,narrative,set_aside\n1,Fell,About Mrs Quill\n").run()
    assert done.upload.summary["set_aside"] == 1
    assert "Quill" not in str(done.upload.summary)
