"""Each route declares what it shows, and the audit of views follows."""

from django.urls import get_resolver

from pse_reporting.audit.log import SEARCHED, VIEWED
from pse_reporting.audit.models import Entry
from pse_reporting.studies.running import open_study
from pse_reporting.web.shared.routes import shown_by


def patterns(resolver):
    for entry in resolver.url_patterns:
        if hasattr(entry, "url_patterns"):
            yield from patterns(entry)
        else:
            yield entry


def views_by(user):
    entries = Entry.objects.filter(actor_id=user.pk, verb__in=[VIEWED, SEARCHED]).order_by("pk")
    return list(entries.values_list("subject_type", "subject_id"))


def test_every_route_declares_what_it_shows():
    undeclared = [each.name for each in patterns(get_resolver()) if shown_by(each.callback) is None]
    assert not undeclared, "Use route() or resource() from shared/routes.py, with a name from shows.py."


def test_a_managers_huddle_is_audited(cast, units, browser):
    browser(cast.manager).text(f"/huddle/{units.alder.pk}/")
    assert views_by(cast.manager) == [("accounts.unit", str(units.alder.pk))]


def test_a_lessons_page_is_audited_for_those_who_see_its_events(cast, file, publish, browser):
    lesson = publish("ST13", events=[file("ST13")])
    browser(cast.manager).text(f"/lessons/{lesson.pk}/")
    assert views_by(cast.manager) == [("events.lesson", str(lesson.pk))]


def test_staff_read_published_words_without_being_logged(cast, units, publish, browser):
    nurse = browser(cast.nurse)
    for path in (f"/lessons/{publish('ST13').pk}/", "/lessons/?q=beds", f"/huddle/{units.alder.pk}/"):
        nurse.text(path)
    assert views_by(cast.nurse) == []


def test_the_rating_page_is_audited(cast, file, browser):
    file("ST13")
    study = open_study(
        officer=cast.officer, title="Falls", queries=[file("ST13")], methods=["vs"], raters=[cast.manager]
    )
    browser(cast.manager).text(f"/research/{study.pk}/rate/")
    assert views_by(cast.manager) == [("studies.study", str(study.pk))]


def test_a_padded_id_in_the_api_is_logged_against_its_event(cast, file, api):
    event = file()
    api(cast.manager).get(f"/api/v1/events/00{event.pk}/")
    assert views_by(cast.manager) == [("events.event", str(event.pk))]


def test_a_refused_read_is_not_logged_as_a_view(cast, file, browser):
    browser(cast.south_officer).get(f"/events/{file().pk}/")
    assert views_by(cast.south_officer) == []


def test_a_reader_who_reports_leaves_no_entry(cast, browser):
    manager = browser(cast.manager)
    for path in ("/report/", "/report/find/", "/my-reports/"):
        manager.text(path)
    assert views_by(cast.manager) == []
