import io
import re
from datetime import date, time

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Lesson
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.exports.exporting import write_reports
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.helpers import PASSWORD, planned


def listed(client, **filters):
    return {int(pk) for pk in re.findall(r'href="/events/(\d+)/"', client.text("/events/", **filters))}


def test_each_role_sees_its_own_events(cast, units, file):
    alder, birch, larch, nowhere = (file(unit=unit) for unit in (units.alder, units.birch, units.larch, None))
    assert set(visible_to(cast.manager)) == {alder}
    assert set(visible_to(cast.officer)) == {alder, birch, nowhere}, (
        "a unit with no manager still has a reader"
    )
    assert set(visible_to(cast.south_officer)) == {larch, nowhere}
    assert not visible_to(cast.admin) and not visible_to(cast.nurse)


def test_a_reporter_can_keep_a_report_from_an_involved_manager(cast, file, browser):
    query, kept = file("ST13"), file("ST13", officers_only=True, narrative="About my manager")
    manager = browser(cast.manager)
    assert manager.get(f"/events/{kept.pk}/").status_code == 404
    assert "About my manager" not in manager.text(f"/events/{query.pk}/") + manager.text("/events/")
    assert "About my manager" in browser(cast.officer).text(f"/events/{query.pk}/")


def test_a_confidential_name_reaches_officers_only(cast, file, browser):
    event = file("ST13", user=cast.nurse, identity="confidential")
    export = io.StringIO()
    write_reports(export, cast.officer, visible_to(cast.officer))
    assert "Nurse Person, in confidence" in browser(cast.officer).text(f"/events/{event.pk}/")
    assert "Nurse" not in browser(cast.manager).text(f"/events/{event.pk}/") + export.getvalue()
    assert not listed(browser(cast.manager), q="Nurse")
    assert not Entry.objects.filter(actor_id=cast.nurse.pk).exists()


def test_filters_and_search(cast, units, file, term, browser):
    fall = file("ST13", narrative="Rolled out of bed", harm="mild", occurred_on=date(2024, 3, 1))
    dose = file("ST19", narrative="100% of the dose", unit=units.birch, kind="near_miss")
    bare = file()
    officer = browser(cast.officer)
    assert listed(officer, q="BED rolled") == listed(officer, q=fall.reference.lower()) == {fall.pk}
    assert listed(officer, terms=term("ST12").pk) == listed(officer, harm="mild") == {fall.pk}
    assert listed(officer, unit=units.birch.pk) == listed(officer, kind="near_miss") == {dose.pk}
    assert listed(officer, q="falls") == {fall.pk}
    assert listed(officer, q="%") == {dose.pk}
    assert listed(officer, untagged="on") == {bare.pk}
    assert "Enter a valid date" in officer.text("/events/", since="soon")


@pytest.mark.parametrize(
    ("day", "clock"), [(date(2025, 6, 30), time(23, 30)), (date(2025, 10, 26), time(1, 30))]
)
def test_list_and_export_agree_on_the_day(cast, file, browser, day, clock):
    event, export = file(narrative="Something happened.", occurred_on=day, occurred_at=clock), io.StringIO()
    write_reports(export, cast.officer, visible_to(cast.officer))
    assert listed(browser(cast.officer), since=day, until=day) == {event.pk}
    assert f"{event.reference},{day},Something happened.,{clock}" in export.getvalue()


def test_corrections_keep_the_reporters_tags_and_every_step(cast, file, term, browser):
    event = file("ST13", user=cast.nurse)
    retag_event(user=cast.officer, event=event, add=[term("ST14")], remove=[term("ST13")])
    retag_event(user=cast.officer, event=event, add=[term("ST15")], remove=[term("ST14")])
    page = browser(cast.officer).text(f"/events/{event.pk}/")
    assert "As filed: Fall from bed." in page
    assert "Tagged Fall going to the toilet" in page
    assert "Untagged Fall going to the toilet" in page
    own = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    assert "Fall from bed" in own
    assert "Fall while walking" not in own


def test_two_officers_correcting_at_once_keep_both_changes(cast, file, term, browser):
    event, officer = file("ST13", unit=None), browser(cast.officer)
    fields = officer.hidden_fields(f"/events/{event.pk}/tags/")
    retag_event(user=cast.south_officer, event=event, add=[term("CF30")])
    officer.post(f"/events/{event.pk}/tags/", fields | {"terms": [term("ST14").pk]})
    assert set(event.term_ids()) == {term("ST14").pk, term("CF30").pk}


def test_only_those_who_see_an_event_correct_its_tags(cast, file, term):
    for user in (cast.nurse, cast.south_officer, cast.admin):
        with pytest.raises(PermissionDenied):
            retag_event(user=user, event=file(), add=[term("ST13")])


LESSON = {"title": "Low beds", "what_happened": "Falls", "what_helped": "Lower beds", "publish": "1"}


def test_a_lesson_is_a_draft_until_published_and_keeps_every_version(cast, file, term, browser):
    event, officer, nurse = file("ST13"), browser(cast.officer), browser(cast.nurse)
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
    officer, fields = browser(cast.officer), LESSON | {"terms": term("ST13").pk}
    Session.objects.all().delete()
    assert 'name="what_helped" value="Lower beds"' in officer.post("/lessons/new/", fields).text
    officer.post("/lessons/new/", fields | {"resume-username": "officer", "resume-password": PASSWORD})
    assert Lesson.objects.get().what_helped == "Lower beds"


@pytest.mark.parametrize(
    "path", ["/inbox/", "/inbox/{}/", "/api/v1/inbox/", "/events/", "/events/{}/", "/api/v1/events/"]
)
def test_queries_do_not_grow_with_the_rows(cast, file, publish, browser, api, term, path):
    client, first = (api if "api" in path else browser)(cast.officer), file("ST13")

    def count_queries(more):
        events = [file("ST13", user=cast.nurse, harm="severe", patient_reference="P1") for _ in range(more)]
        publish("ST13", events=events)
        for event in events:
            add_note(author=cast.officer, event=first, text="A note")
            write_to_reporter(author=cast.officer, event=first, text="A message")
            planned(cast, event, term, done_on=date(2020, 1, 1))
        route_events()
        client.get(path.format(first.pk))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(first.pk)).status_code == 200
        return len(queries)

    add_starter_rules(OPERATOR)
    assert count_queries(4) == count_queries(14)
