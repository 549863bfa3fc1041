"""What is kept from whom, through links, messages and reviews."""

import pytest

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.audit.chain import seal
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.handover.passing_on import hand_over_work
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import update_event


@pytest.fixture
def read_by(browser, api):
    """All that someone is shown of an event, on its pages and by the API."""

    def read(user, event):
        pages = [browser(user).get(f"/{section}/{event.pk}/") for section in ("events", "inbox")]
        calls = [api(user).get(f"/api/v1/events/{event.pk}/{part}") for part in ("", "work/")]
        return " ".join(response.text for response in [*pages, *calls, api(user).get("/api/v1/inbox/")])

    return read


@pytest.mark.parametrize("kept_is_counted", [False, True])
def test_a_report_that_is_linked_with_a_kept_one_is_kept_too(cast, file, read_by, kept_is_counted):
    ordinary = file()
    kept = file(officers_only=True)
    route_events()
    counted, linked = (kept, ordinary) if kept_is_counted else (ordinary, kept)
    link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
    write_to_reporter(author=cast.officer, event=counted, text="Dear Jane Doe", also=[linked.report])
    assert not visible_to(cast.manager, uncounted=True)
    assert not cast.manager.notices.exists()
    link_duplicate(officer=cast.officer, duplicate=linked, original=None)
    assert "Jane Doe" not in read_by(cast.manager, ordinary)


def test_undoing_a_mistaken_link_gives_the_event_back_with_no_hint_of_the_kept_report(cast, file, read_by):
    ordinary = file()
    kept = file(officers_only=True)
    link_duplicate(officer=cast.officer, duplicate=kept, original=ordinary)
    link_duplicate(officer=cast.officer, duplicate=kept, original=None)
    shown = read_by(cast.manager, ordinary)
    assert ordinary.reference in shown
    assert kept.reference not in shown


def test_an_officer_can_lift_a_restriction_that_outlived_its_link(cast, file, browser):
    ordinary = file()
    kept = file(officers_only=True)
    link_duplicate(officer=cast.officer, duplicate=kept, original=ordinary)
    add_note(author=cast.officer, event=ordinary, text="A note")
    link_duplicate(officer=cast.officer, duplicate=kept, original=None)
    for event in (ordinary, kept):
        browser(cast.officer).post(f"/events/{event.pk}/exclude/", {"show_managers": "on"})
    assert list(visible_to(cast.manager)) == [ordinary]


def test_a_message_goes_only_to_the_reporters_that_were_ticked(cast, file, browser):
    counted = file()
    ticked = file()
    unticked = file()
    for linked in (ticked, unticked):
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
    browser(cast.manager).post(f"/events/{counted.pk}/message/", {"text": "Hello", "also": ticked.report.pk})
    assert [event.report.messages.count() for event in (counted, ticked, unticked)] == [1, 1, 0]


def test_adding_a_kept_report_to_a_managers_review_warns_and_then_passes_it_on(cast, file, browser):
    ordinary = file()
    kept = file(officers_only=True)
    review = start_review(user=cast.manager, title="A review", kind="huddle", events=[ordinary])
    officer = browser(cast.officer)
    path = f"/reviews/{review.pk}/edit/"
    fields = {"title": "A review", "kind": "huddle", "events": f"{ordinary}, {kept}"}
    warned = officer.post(path, fields)
    assert "Manager Person leads the review “A review”, and will no longer be able to open it" in warned.text
    assert review.events.count() == 1
    officer.post(path, fields | {"confirmed": warned.context["form"].answers_digest()})
    review.refresh_from_db()
    assert review.events.count() == 2
    assert review.lead == cast.officer


def test_keeping_an_event_from_a_reviews_lead_warns_first(cast, file, browser):
    event = file()
    start_review(user=cast.manager, title="A review", kind="huddle", events=[event])
    page = browser(cast.officer).post(f"/events/{event.pk}/exclude/", {"add": cast.manager.pk}).text
    assert "will no longer be able to open it" in page
    assert event in visible_to(cast.manager)


def test_an_outcome_that_draws_on_a_kept_report_is_hidden_from_the_manager(cast, file, read_by):
    ordinary = file()
    kept = file(officers_only=True)
    review = start_review(user=cast.manager, title="A review", kind="huddle", events=[ordinary])
    changes = {"events": [ordinary, kept], "findings": "Bullying"}
    update_review(user=cast.officer, review=review, changes=changes, version=None, confirmed=True)
    sign_off(officer=cast.officer, review=review, version=None, outcome="The manager will be retrained")
    assert "retrained" not in read_by(cast.manager, ordinary)
    assert "retrained" in read_by(cast.officer, ordinary)
    assert not cast.manager.notices.exists()


class TestAnOfficerWhoManagesTheUnit:
    @pytest.fixture(autouse=True)
    def _also_a_manager(self, cast, units):
        Grant.objects.create(user=cast.officer, role=Role.MANAGER, unit=units.alder)

    def test_she_does_not_see_what_is_kept_from_her(self, cast, units, file):
        elsewhere = file(officers_only=True, unit=units.birch)
        file(officers_only=True)
        assert list(visible_to(cast.officer)) == [elsewhere]

    def test_nor_after_another_officer_has_moved_it(self, cast, units, file):
        Grant.objects.create(user=cast.south_officer, role=Role.OFFICER)
        event = file(officers_only=True)
        update_event(user=cast.south_officer, event=event, changes={"unit": units.birch})
        assert not visible_to(cast.officer)

    def test_set_up_warns_that_this_leaves_no_officer(self, cast, browser):
        assert "Every safety officer for Alder also manages" in browser(cast.admin).text("/setup/")

    def test_the_administrator_is_told_and_a_new_officer_gets_the_alert(self, cast, file, browser):
        file(officers_only=True, harm="death")
        route_events()
        assert "no safety officer may read" in cast.admin.notices.get(urgent=True).text
        nurse = {"name": "Nurse Person", "username": "nurse", "is_active": "on", "officer": "all"}
        admin = browser(cast.admin)
        path = f"/people/{cast.nurse.pk}/"
        admin.post(path, admin.hidden_fields(path) | nurse)
        seal()
        hand_over_work()
        assert cast.nurse.notices.get(urgent=True).text == "An event needs a safety officer now."


class TestAConfidentialReporter:
    @pytest.fixture
    def event(self, cast, file):
        return file(user=cast.nurse, identity="confidential", harm="mild")

    def test_an_officers_exchange_with_her_is_hidden_from_the_manager(self, cast, event, read_by, browser):
        write_to_reporter(author=cast.officer, event=event, text="Jane Doe, who saw it?", is_question=True)
        photo = add_to_report(
            report=event.report, text="I did. Jane Doe", upload=CleanFile("image/png", b"x")
        )
        assert "Jane Doe" not in read_by(cast.manager, event)
        assert "I did. Jane Doe" in read_by(cast.officer, event)
        assert browser(cast.manager).get(f"/files/{photo.pk}/").status_code == 404
        assert not cast.manager.notices.exists()

    def test_the_manager_reads_the_answer_to_her_own_question(self, cast, event, read_by):
        write_to_reporter(author=cast.manager, event=event, text="Which bed?", is_question=True)
        add_to_report(report=event.report, text="Bed four")
        assert "Bed four" in read_by(cast.manager, event)

    def test_each_box_says_who_will_read_it(self, cast, event, browser):
        step = f"/events/{event.pk}/message/"
        assert "Only the reporter and the safety officers" in browser(cast.officer).text(step)
        assert "so can every manager" in browser(cast.manager).text(step)
        assert "Only the safety officers" in browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")

    def test_what_her_box_promised_holds_although_a_manager_has_asked_since(
        self, cast, event, read_by, browser
    ):
        nurse = browser(cast.nurse)
        path = f"/my-reports/{event.report.pk}/"
        shown = nurse.hidden_fields(path)
        write_to_reporter(author=cast.manager, event=event, text="Which bed?", is_question=True)
        nurse.post(path, shown | {"text": "From Jane Doe"})
        assert "Jane Doe" not in read_by(cast.manager, event)
        assert "Jane Doe" in read_by(cast.officer, event)
