"""The bar on an import's page, which covers the whole wait until the reports can be searched."""

from datetime import timedelta

from bs4 import BeautifulSoup
from django.db.models import F

from pse_reporting.exchange.imports import importing
from pse_reporting.exchange.imports.uploads import run_uploads
from pse_reporting.exchange.models import UploadProgress
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.event_readings import finish_readings
from tests.apps.importing import BrowserImport

LOG = "id,narrative\n1,A fall\n2,A late dose\n3,A lost sample\n4,A torn sling\n"


def bar_on(log):
    """Its label, its percentage and its words on the time left."""
    page = BeautifulSoup(log.page(), "html.parser")
    if page.progress is None:
        return None
    label = page.find("label", attrs={"for": page.progress["id"]})
    return label.text, int(page.progress["value"]), " ".join(page.find(id="time-left").text.split())


def test_the_bar_moves_on_until_the_reports_can_be_searched(cast, browser, monkeypatch):
    log = BrowserImport(browser(cast.officer), LOG)
    assert bar_on(log) is None
    bars = []
    write_chunks = importing.chunks_of

    def look_before_each(reports, size):
        for chunk in write_chunks(reports, size):
            bars.append(bar_on(log))
            yield chunk

    monkeypatch.setattr(importing, "_REPORTS_A_CHUNK", 2)
    monkeypatch.setattr(importing, "chunks_of", look_before_each)
    log.run()
    bars.append(bar_on(log))
    assert "Search them" not in log.page()

    finish_readings()
    Reading.objects.filter(event__reference="1").update(edition=Reading.OWED)
    bars.append(bar_on(log))
    labels, percentages, times_left = zip(*bars, strict=True)
    assert labels == (
        "Checking the rows",
        "Checking the rows: 2 of 4",
        "Checking the rows: 4 of 4",
        "Storing the reports: 2 of 4",
        "Learning from their terms",
        "Reading the reports: 3 of 4",
    )
    assert list(percentages) == sorted(set(percentages))
    assert times_left[0] == "0% done. Working out the time left."

    minutes_at_one_a_percent = timedelta(minutes=percentages[-1])
    UploadProgress.objects.update(started_at=F("started_at") - minutes_at_one_a_percent)
    *_, time_left = bar_on(log)
    assert any(f"About {left - percentages[-1]} minutes left." in time_left for left in (99, 100))

    finish_readings()
    assert bar_on(log) is None
    assert "Search them" in log.page()

    run_uploads()
    Reading.objects.update(edition=Reading.OWED)
    assert bar_on(log) is None


def test_the_time_left_for_reading_goes_by_its_own_pace(cast, browser):
    log = BrowserImport(browser(cast.officer), LOG)
    log.run()
    finish_readings()
    Reading.objects.exclude(event__reference="1").update(edition=Reading.OWED)
    run_uploads()

    UploadProgress.objects.update(started_at=F("started_at") - timedelta(minutes=10))
    Reading.objects.filter(event__reference="2").update(edition=1)
    assert "About 20 minutes left." in bar_on(log)[2]
