"""Writing and publishing a lesson."""

from django.contrib.sessions.models import Session

from pse_reporting.events.models import Lesson
from tests.apps.helpers import PASSWORD

LESSON = {"title": "Low beds", "what_happened": "Falls", "what_helped": "Lower beds", "publish": "1"}


def test_a_lesson_is_a_draft_until_published_and_keeps_every_version(cast, file, term, browser):
    event = file("ST13")
    officer = browser(cast.officer)
    nurse = browser(cast.nurse)
    fields = LESSON | {"terms": term("ST13").pk, "events": event.pk, "links": "Policy http://intranet/falls"}
    draft = {name: value for name, value in fields.items() if name != "publish"} | {
        "what_helped": "First try"
    }
    officer.post(f"/lessons/new/?event={event.pk}", draft)
    lesson = Lesson.objects.get()
    assert nurse.get(f"/lessons/{lesson.pk}/").status_code == 404
    officer.post(f"/lessons/{lesson.pk}/edit/", fields | {"version": 1})
    page = nurse.text(f"/lessons/{lesson.pk}/")
    assert '<a href="http://intranet/falls" rel="noreferrer">Policy</a>' in page
    assert event.narrative not in page
    assert "Low beds" in nurse.text("/lessons/", q="fall bed")
    assert "First try" in officer.text(f"/lessons/{lesson.pk}/edit/")


def test_a_stale_lesson_edit_is_held_back_with_its_text(cast, publish, term, browser):
    lesson = publish("ST13")
    fields = LESSON | {"terms": term("ST13").pk, "version": 0, "what_helped": "My words"}
    page = browser(cast.officer).post(f"/lessons/{lesson.pk}/edit/", fields).text
    assert "Someone else changed" in page
    assert "My words" in page
    assert Lesson.objects.get().what_helped == "Low beds helped."


def test_a_script_link_is_refused(cast, term, api):
    lesson = LESSON | {"terms": [term("ST13").pk], "links": [{"title": "x", "url": "javascript:alert(1)"}]}
    assert "links" in api(cast.officer).post("/api/v1/lessons/", lesson).json()
    assert not Lesson.objects.exists()


def test_an_officers_text_survives_an_expired_session(cast, term, browser):
    officer = browser(cast.officer)
    fields = LESSON | {"terms": term("ST13").pk}
    Session.objects.all().delete()
    assert 'name="what_helped" value="Lower beds"' in officer.post("/lessons/new/", fields).text
    officer.post("/lessons/new/", fields | {"resume-username": "officer", "resume-password": PASSWORD})
    assert Lesson.objects.get().what_helped == "Lower beds"
