"""A library's cases are shown under "Elsewhere", can be adopted, and change nothing local."""

import json

from bs4 import BeautifulSoup

from pse_reporting.events.models import Lesson
from pse_reporting.matching.libraries.shelves import shelves
from pse_reporting.matching.models import OutsideCase
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.scheduler.sweeping import sweep
from tests.apps.libraries.loading import LESSON, lessons_file, load
from tests.apps.pages import press

FALL = "He climbed over the bed rails and fell"


def elsewhere_on(page):
    section = BeautifulSoup(page, "html.parser").find(id="elsewhere")
    return " ".join(section.text.split()) if section else None


def test_an_event_a_review_and_a_search_show_what_was_done_and_where(cast, file, browser):
    event = file("ST13", narrative=FALL)
    review = start_review(user=cast.officer, title="Falls", kind="huddle", events=[event])
    manager = browser(cast.manager)
    assert elsewhere_on(manager.text(f"/events/{event.pk}/")) is None

    load()
    load(lessons_file(), name="Neighbour")
    pages = [
        manager.text(f"/events/{event.pk}/"),
        browser(cast.officer).text(f"/reviews/{review.pk}/"),
        manager.text("/search/", q=FALL),
    ]
    for shown in map(elsewhere_on, pages):
        assert "Done: Low bed ordered" in shown
        assert "Source: Lakeside Hospital" in shown
        assert "Posters More events since" in shown
        assert "Insulin" not in shown
    assert "something like it has happened elsewhere" in pages[0]
    assert "Nothing in the libraries" in elsewhere_on(manager.text("/search/", q="Lost dentures"))


def test_the_api_gives_the_same(cast, file, api):
    event = file("ST13", narrative=FALL)
    load(lessons_file())
    manager = api(cast.manager)
    [for_the_event] = manager.get(f"/api/v1/events/{event.pk}/elsewhere/").json()
    [for_the_text] = manager.post("/api/v1/elsewhere/", {"narrative": FALL}).json()
    assert for_the_event["case"] == for_the_text["case"]
    assert for_the_event["case"]["actions"][0]["high"] == 2.4
    assert manager.get("/api/v1/libraries/").json()["results"][0]["terms_of_use"] == "Credit us."


def test_a_large_library_does_not_crowd_out_a_small_one(cast, file, api):
    falls = [f"Fall {number},{FALL},ST13" for number in range(10)]
    others = [f"Dose {number},Insulin was missed,ST19" for number in range(90)]
    load("\n".join(["id,narrative,Safety target", *falls, *others]))
    load(lessons_file(), name="Neighbour")
    found = api(cast.manager).get(f"/api/v1/events/{file('ST13', narrative=FALL).pk}/elsewhere/").json()
    assert [each["case"]["library"]["name"] for each in found[:3]] == ["Lakeside", "Neighbour", "Lakeside"]


def test_loading_a_library_again_refills_its_own_shelf_and_no_other():
    untouched = load().library
    reloaded = load(lessons_file(), name="Neighbour").library
    before = shelves()
    load(lessons_file(LESSON, {**LESSON, "id": "8"}), name="Neighbour")
    assert shelves()[untouched] is before[untouched]
    assert len(shelves()[reloaded].case_ids) == 2


def test_a_library_changes_no_ranking_suggestion_count_or_export(pse, cast, file, api):
    file("ST13", narrative=FALL)
    file("ST19", narrative="Insulin was missed at night")
    queries = "id,narrative,Safety target\nq,Fell at night after insulin,\nr,,ST13\n"

    def local_results():
        sweep()
        finish_readings()
        counted = api(cast.officer).get("/api/v1/events/").json()["count"]
        return pse("similar", queries), pse("suggest", queries), pse("export_reports"), counted

    before = local_results()
    assert json.loads(before[0].splitlines()[0])["matches"]
    load()
    assert local_results() == before


def test_an_adopted_lesson_is_a_draft_with_its_credit_and_its_failures(cast, term, browser):
    load(lessons_file())
    officer = browser(cast.officer)
    address = f"/libraries/cases/{OutsideCase.objects.get().pk}/"
    first_tab, second_tab = officer.get(address), officer.get(address)
    press(officer, "Adopt it as a draft lesson", first_tab)
    press(officer, "Adopt it as a draft lesson", second_tab)

    lesson = Lesson.objects.get()
    assert lesson.published_on is None
    assert lesson.term_ids() == [term("ST13").pk]
    assert "Posters (weaker action). More events since. The rate is 1.60 times" in lesson.what_helped
    assert lesson.credit == "Adapted from Lakeside Hospital.\nTerms of use: Credit us."
    assert "adopted from it" not in browser(cast.manager).text(address)

    press(officer, "Publish", officer.get(f"/lessons/{lesson.pk}/edit/"))
    assert "Adapted from Lakeside Hospital." in browser(cast.nurse).text(f"/lessons/{lesson.pk}/")
