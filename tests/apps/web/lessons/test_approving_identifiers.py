"""Approving or replacing what could identify someone in a lesson."""

import re

from pse_reporting.events.models import Lesson
from tests.apps.privacy.lesson_texts import ADDRESS, CLEAN, NAMING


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
    every_key = re.findall(r'name="replace"\s+value="([\w ]+)"', page)[-1]
    page = officer.post("/lessons/new/", form | {"replace": every_key}).text
    assert ADDRESS in page
    assert "Smith" not in page
    assert "4481923" not in page
    assert not Lesson.objects.exists()
