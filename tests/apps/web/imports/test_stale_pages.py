"""An import's pages, sent after another tab has changed the import."""

import pytest
from bs4 import BeautifulSoup

from pse_reporting.events.models import Event
from pse_reporting.exchange.column_mapping.mapping import IGNORE
from pse_reporting.exchange.imports.uploads import run_uploads
from tests.apps.importing import BrowserImport

FILE = "id,narrative,harm\n1,Fell,Mild\n2,Fell and died,Death\n"


def fields_of(page):
    inputs = BeautifulSoup(page.content, "html.parser").select("main form input[value]")
    return {each["name"]: each["value"] for each in inputs}


def leave_out_and_check(checked, heading):
    previews = checked.client.get(checked.url + "columns/").context["previews"]
    roles = {field.name: IGNORE if field.label == heading else field.initial for field, _ in previews}
    values_page = checked.client.post(checked.url + "columns/", roles, follow=True)
    checked.client.post(checked.url + "values/", fields_of(values_page))
    run_uploads()
    assert checked.upload.state == "checked"


def test_values_chosen_for_other_columns_are_not_applied(cast, browser):
    text = "id,narrative,unit,harm\n1,Fell and died,Alder,Death\n"
    checked = BrowserImport(browser(cast.officer), text)
    stale = fields_of(checked.client.get(checked.url + "values/"))
    leave_out_and_check(checked, "unit")
    answer = checked.client.post(checked.url + "values/", stale, follow=True)
    assert "The mapping has changed" in answer.text
    checked.run()
    assert Event.objects.get().harm == "death"


def test_import_is_refused_for_a_mapping_whose_check_was_not_seen(cast, browser):
    checked = BrowserImport(browser(cast.officer), FILE)
    stale = fields_of(checked.client.get(checked.url))
    leave_out_and_check(checked, "harm")
    answer = checked.client.post(checked.url, {**stale, "do": "import"}, follow=True)
    run_uploads()
    assert "The mapping has changed" in answer.text
    assert not Event.objects.exists()


def test_a_fresh_page_imports(cast, browser):
    checked = BrowserImport(browser(cast.officer), FILE)
    checked.client.post(checked.url, {**fields_of(checked.client.get(checked.url)), "do": "import"})
    run_uploads()
    assert Event.objects.count() == 2


@pytest.mark.parametrize("step", ["columns/", "values/"])
def test_choices_sent_after_the_import_are_said_to_be_unsaved(cast, browser, step):
    done = BrowserImport(browser(cast.officer), FILE).run()
    answer = done.client.post(done.url + step, {"value-0": "severe"}, follow=True)
    assert "Your choices were not saved" in answer.text
