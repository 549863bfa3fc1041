"""Ward shorthand finds lessons and terms."""

import pytest

from narrative.dictionary import Entry, Kind
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy.dictionary import save_entries


@pytest.fixture(autouse=True)
def _entries():
    entries = [
        Entry("OOB", "out of bed", Kind.ABBREVIATION),
        Entry("cat 3", "category 3", Kind.SPELLING),
        Entry("norad", "noradrenaline vasopressor", Kind.SPELLING),
        Entry("senna", "laxative", Kind.DRUG),
    ]
    save_entries(curator=OPERATOR, entries=entries)


@pytest.mark.parametrize(("typed", "code"), [("cat 3", "ST28"), ("fell OOB", "ST13"), ("fell oob", "ST13")])
def test_shorthand_finds_the_lessons_of_its_term(cast, file, publish, browser, typed, code):
    publish(code, events=[file(code)], title="The one that fits")
    publish("ST19", events=[file("ST19")], title="Another subject")
    page = browser(cast.officer).get("/lessons/", {"q": typed}).text
    assert "The one that fits" in page
    assert "Another subject" not in page


@pytest.mark.parametrize(
    ("typed", "label"), [("norad", "High-risk medicines"), ("senna", "Medication safety")]
)
def test_a_medicine_finds_the_nearest_term_for_its_class(units, browser, typed, label):
    assert label in browser().post("/report/", {"terms-find": typed, "terms-do": "find"}).text
