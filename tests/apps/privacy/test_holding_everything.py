"""An administrator's hold on everything stops all that one event's legal hold stops."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.events.models import Report
from pse_reporting.privacy.retention import expired
from tests.apps.helpers import remove_name
from tests.apps.importing import BrowserImport
from tests.apps.privacy.old_events import A_YEAR, close_long_ago


@pytest.fixture
def held(cast, browser):
    browser(cast.admin).post("/retention/", {"hold_everything": "on"})


def test_nothing_is_due_for_deletion(file, held):
    file()
    close_long_ago()
    assert not expired(A_YEAR).exists()


def test_no_name_is_removed(file, cast, held):
    with pytest.raises(ValidationError, match="everything on legal hold"):
        remove_name(cast.officer, file(narrative="Okafor fell"), "Okafor")


def test_no_import_is_undone(cast, browser, held):
    imported = BrowserImport(browser(cast.officer), "id,narrative,unit\nA1,Fell,Alder\n").run()
    assert "Event A1: a legal hold." in imported.ask_to_undo().text


def test_lifting_it_lets_a_name_be_removed(file, cast, browser, held):
    browser(cast.admin).post("/retention/", {"years": ""})
    remove_name(cast.officer, file(narrative="Okafor fell"), "Okafor")
    assert Report.objects.get().narrative == "[removed] fell"
