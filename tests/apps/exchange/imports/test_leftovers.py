"""What an import leaves behind besides its events."""

from datetime import timedelta

from django.utils import timezone

from pse_reporting.exchange.imports.additions import unaccepted_additions
from pse_reporting.exchange.imports.uploads import DAYS_A_FILE_WAITS
from pse_reporting.exchange.models import Upload
from pse_reporting.scheduler.pruning import prune_old_rows
from tests.apps.importing import BrowserImport


def test_only_old_files_that_were_never_imported_are_pruned(cast, browser):
    client = browser(cast.officer)
    imported = BrowserImport(client, "id,narrative\n1,Fell\n").run()
    refused = BrowserImport(client, "id,narrative,site\n2,Fell,South\n")
    assert refused.upload.state == "refused"
    Upload.objects.update(created_at=timezone.now() - timedelta(days=DAYS_A_FILE_WAITS + 1))
    recent = BrowserImport(client, "id,narrative\n3,Fell\n")
    prune_old_rows()
    assert set(Upload.objects.values_list("pk", flat=True)) == {imported.pk, recent.pk}


def test_the_stand_in_unit_is_not_put_before_an_administrator(cast, browser):
    BrowserImport(browser(cast.officer), "id,narrative,unit\n1,Fell,\n2,Fell,Quince\n").run()
    assert [addition.unit.name for addition in unaccepted_additions()] == ["Quince"]
