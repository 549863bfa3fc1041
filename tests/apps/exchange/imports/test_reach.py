"""An officer's import stays within her sites, and tells her nothing of events that she cannot see."""

import pytest

from pse_reporting.accounts.models import Grant, Role, Site, Unit
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.imports.uploads import run_uploads
from tests.apps.importing import BrowserImport

SOUTHERN = "id,narrative,unit\n17,A southern secret,Larch\n"


@pytest.mark.parametrize(
    "place", ["South,Larch", "South,New ward", ",Larch", "South,", "Elsewhere,Alder", ",South > Larch"]
)
def test_a_row_at_another_site_is_refused_by_row(cast, browser, place):
    checked = BrowserImport(
        browser(cast.officer), f"id,narrative,site,unit\n1,Fell,North,Alder\n2,Fell,{place}\n"
    )
    (problem,) = checked.upload.problems
    assert problem.startswith("Row 3, column")
    assert not Event.objects.exists()


def test_a_unit_cannot_be_mapped_to_another_site(cast, browser):
    text = "id,narrative,unit\n1,Fell,Ward 9\n"
    checked = BrowserImport(browser(cast.officer), text, meanings={"Ward 9": "South > Larch"})
    assert "You can import into North" in checked.page()


def test_a_new_unit_goes_to_her_own_site(cast, browser):
    BrowserImport(browser(cast.officer), "id,narrative,unit\n1,Fell,Quince\n").run()
    assert Unit.objects.get(name="Quince").site.name == "North"
    assert Site.objects.count() == 2


def test_rows_without_a_unit_reach_no_other_site(cast, browser):
    BrowserImport(browser(cast.officer), "id,narrative\n1,Fell\n").run()
    assert visible_to(cast.officer).count() == 1
    assert not visible_to(cast.south_officer)
    assert not cast.admin.notices.exists()


def test_an_administrator_imports_into_any_site(cast, browser):
    BrowserImport(browser(cast.admin), "id,narrative,site,unit\n1,Fell,South,Larch\n2,Fell,East,Elm\n").run()
    assert {event.unit.site.name for event in Event.objects.all()} == {"South", "East"}


def test_her_sites_are_checked_again_when_the_worker_imports(cast, units, browser):
    checked = BrowserImport(browser(cast.officer), "id,narrative,site,unit\n1,Fell,North,Alder\n")
    checked.client.post(checked.url, {"do": "import"})
    cast.officer.grants.update(site=units.larch.site)
    run_uploads()
    assert checked.upload.state == "refused"
    assert not Event.objects.exists()


@pytest.mark.parametrize("narrative", ["A southern secret", "Something else"])
def test_an_id_from_another_site_neither_clashes_nor_confirms_its_text(cast, browser, pse, narrative):
    pse("import_reports", SOUTHERN)
    text = f"id,narrative,unit,duplicate_of\n17,{narrative},Alder,\n18,Seen too,Alder,17\n"
    first = BrowserImport(browser(cast.officer), text).run()
    again = BrowserImport(browser(cast.officer), text).run()
    assert first.upload.summary["new"] == 2
    assert again.upload.summary["new"] == 0
    assert Event.objects.get(reference="18").duplicate_of.reference == "17 (North)"
    assert Event.objects.get(reference="17").narrative == "A southern secret"


def test_a_link_to_an_unseen_event_is_answered_like_one_to_no_event(cast, browser, pse):
    pse("import_reports", SOUTHERN)
    summaries = []
    for reference, target in [("A", "17"), ("B", "99")]:
        text = f"id,narrative,unit,harm,duplicate_of\n{reference},Fell,Alder,death,{target}\n"
        done = BrowserImport(browser(cast.officer), text).run()
        assert "could not be linked" in done.page()
        summaries.append(done.upload.summary | {"batch": None})
    assert summaries[0] == summaries[1]
    assert not Event.objects.exclude(duplicate_of=None)
    assert Event.objects.get(reference="17").harm == ""


def test_her_own_event_that_has_moved_away_is_not_imported_twice(cast, units, browser):
    text = "id,narrative,unit\n1,Fell,Alder\n"
    BrowserImport(browser(cast.officer), text).run()
    Event.objects.update(unit=units.larch)
    BrowserImport(browser(cast.officer), text).run()
    assert Event.objects.count() == 1


@pytest.mark.parametrize("someone_else", ["south_officer", "admin"])
def test_nobody_else_opens_or_undoes_her_upload(cast, browser, someone_else):
    done = BrowserImport(browser(cast.officer), "id,narrative,unit\n1,Fell,Alder\n").run()
    Grant.objects.create(user=getattr(cast, someone_else), role=Role.OFFICER)
    client = browser(getattr(cast, someone_else))
    for page in ("", "columns/", "values/", "mapping.json"):
        assert client.get(done.url + page).status_code == 404
    assert client.post(done.url, {"do": "undo"}).status_code == 404


def test_a_remembered_mapping_shares_its_columns_but_not_its_values(cast, browser):
    text = "id,narrative,unit\n{},Fell,Ward 1\n"
    BrowserImport(browser(cast.south_officer), text.format(1), meanings={"Ward 1": "South > Larch"}).run()
    northern = BrowserImport(browser(cast.officer), text.format(2)).run()
    assert "Larch" not in northern.client.text(northern.url + "mapping.json")
    BrowserImport(browser(cast.south_officer), text.format(3)).run()
    assert Event.objects.get(reference="3").unit.name == "Larch"
