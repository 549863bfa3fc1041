"""Every published field of a lesson is checked for identifiers, whoever saves it."""

import re

import pytest

from pse_reporting.events.models import Lesson
from pse_reporting.privacy.identifier_check import UnapprovedError
from pse_reporting.privacy.lessons import save_lesson

CLEAN = {"title": "Low beds", "what_happened": "People fell.", "what_helped": "A low bed."}
NAMING = "Report on Mr John Smith MRN 4481923"
ADDRESS = "https://policies.example.org/falls/low-beds.pdf"


@pytest.fixture
def save(cast, term):
    def save_with(publish=True, **fields):
        lesson = Lesson(**CLEAN | fields)
        save_lesson(officer=cast.officer, lesson=lesson, terms=[term("ST13")], events=[], publish=publish)
        return lesson

    return save_with


@pytest.mark.parametrize(
    "fields",
    [
        {"title": NAMING},
        {"what_happened": NAMING},
        {"what_helped": NAMING},
        {"links": [{"title": NAMING, "url": ADDRESS}]},
        {"links": [{"title": "The report", "url": "https://records.example.org/patient?mrn=4481923"}]},
        {"links": [{"title": "The report", "url": "https://records.example.org/Mr-John-Smith.pdf"}]},
    ],
)
def test_the_action_refuses_an_identifier_in_any_published_field(fields, save):
    with pytest.raises(UnapprovedError):
        save(**fields)
    assert not Lesson.objects.exists()


def test_an_ordinary_link_is_not_flagged_for_being_an_address(save):
    assert save(links=[{"title": ADDRESS, "url": ADDRESS}]).published_on


def test_a_draft_is_not_checked(save):
    assert save(publish=False, title=NAMING).pk


def test_a_program_publishes_by_sending_back_what_was_flagged(cast, term, api):
    officer = api(cast.officer)
    lesson = CLEAN | {
        "links": [{"title": NAMING, "url": ADDRESS}],
        "terms": [term("ST13").pk],
        "publish": True,
    }
    _advice, *flagged = officer.post("/api/v1/lessons/", lesson).json()["approved"]
    assert officer.post("/api/v1/lessons/", lesson | {"approved": flagged[1:]}).status_code == 400
    assert officer.post("/api/v1/lessons/", lesson | {"approved": flagged}).status_code == 201


def test_the_page_replaces_identifiers_in_a_links_title_and_keeps_its_address(cast, term, browser):
    officer = browser(cast.officer)
    form = CLEAN | {"links": f"{NAMING} {ADDRESS}", "terms": term("ST13").pk}
    page = officer.post("/lessons/new/", form | {"publish": "1"}).text
    every_key = re.findall(r'name="replace" value="([\w ]+)"', page)[-1]
    page = officer.post("/lessons/new/", form | {"replace": every_key}).text
    assert ADDRESS in page and "Smith" not in page and "4481923" not in page
    assert not Lesson.objects.exists()
