"""The term picker and the lessons search read what is typed through the dictionary."""

import pytest

from narrative.dictionary import Entry, Kind
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.filtering import lessons_containing
from pse_reporting.events.models import Lesson
from pse_reporting.taxonomy.dictionary import save_entries
from pse_reporting.taxonomy.searching import public_terms


@pytest.fixture(autouse=True)
def _entries():
    entries = [
        Entry("FOF", "found on floor", Kind.ABBREVIATION),
        Entry("NEWS", "early warning score", Kind.ABBREVIATION),
        Entry("dalteparin", "anticoagulant", Kind.DRUG),
        Entry("fragmin", "dalteparin anticoagulant", Kind.DRUG),
        Entry("warfarin", "anticoagulant", Kind.DRUG),
    ]
    save_entries(curator=OPERATOR, entries=entries)


@pytest.mark.parametrize(
    ("typed", "label"), [("FOF", "Patient falls"), ("fof", "Patient falls"), ("Fragmin", "Anticoagulants")]
)
def test_a_term_is_found_by_an_abbreviation_or_a_brand(term, typed, label):
    assert public_terms(words=typed, axis_name=None, code=None)[0].label == label


def test_the_report_forms_picker_uses_the_dictionary(units, browser):
    page = browser().post("/report/", {"terms-find": "FOF", "terms-do": "find"})
    assert "Patient falls" in page.text


@pytest.mark.parametrize(
    ("typed", "title", "is_found"),
    [
        ("fof", "Found on floor at night", True),
        ("found on floor", "After a FOF", True),
        ("Fragmin missed", "Missed dalteparin", True),
        ("dalteparin", "Fragmin doses", True),
        ("dalteprin", "Fragmin doses", True),
        ("anticoagulant", "Warfarin at discharge", True),
        ("Fragmin", "Warfarin at discharge", False),
        ("fof toilet", "Found on floor at night", False),
        ("early warning score", "Breaking bad news", False),
        ("(fof[", "Low beds", False),
    ],
)
def test_a_lesson_is_found_however_its_words_are_written(typed, title, is_found):
    Lesson.objects.create(title=title)
    assert lessons_containing(Lesson.objects.all(), typed).exists() == is_found
