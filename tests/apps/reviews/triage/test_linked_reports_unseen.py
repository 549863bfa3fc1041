"""No officer answers for a harm or a reply that her page did not show."""

import pytest

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.audit.editing import EditConflictError
from pse_reporting.events.models import Event
from pse_reporting.reviews.duties.deadlines import owed_duties
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.grading import accept_lower_grade
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import acknowledge_alert, update_event


def grade(user, event, harm):
    update_event(user=user, event=event, changes={"harm": harm}, reason="Seen again")


def linked_pair(officer, counted, linked):
    link_duplicate(officer=officer, duplicate=linked, original=counted)
    return counted, linked


def test_a_page_from_before_a_linked_report_was_graded_death_closes_nothing(cast, file):
    counted, linked = linked_pair(cast.officer, file(harm="mild"), file(harm="mild"))
    shown = counted.version
    grade(cast.manager, linked, "death")
    with pytest.raises(EditConflictError):
        update_event(user=cast.officer, event=counted, changes={"status": "closed"}, version=shown)


@pytest.mark.parametrize(("was", "becomes"), [("mild", "death"), ("severe", "mild")])
def test_a_sign_off_from_before_a_managers_new_grade_closes_nothing(cast, file, browser, was, becomes):
    event = file(harm=was)
    review = start_review(user=cast.officer, title="A review", kind="huddle", events=[event])
    update_review(user=cast.officer, review=review, changes={"findings": "Wet floor"}, version=None)
    shown = review.version
    grade(cast.manager, event, becomes)
    page = browser(cast.officer).post(
        f"/reviews/{review.pk}/sign-off/", {"outcome": "Mats", "version": shown}
    )
    assert f"{event} is now graded" in page.text
    assert event in inbox_of(cast.officer)


def test_grading_a_linked_report_does_not_answer_for_the_counted_events_death(cast, file):
    counted, linked = linked_pair(cast.officer, file(harm="death"), file())
    grade(cast.manager, counted, "moderate")
    grade(cast.officer, linked, "mild")
    counted.refresh_from_db()
    assert counted.unaccepted_harm == "death"
    assert unacknowledged_alerts().filter(event=counted).exists()


def test_accepting_a_linked_reports_lower_grade_settles_it_for_the_counted_event(cast, file):
    counted, linked = linked_pair(cast.officer, file(harm="mild"), file(harm="severe"))
    grade(cast.manager, linked, "mild")
    accept_lower_grade(officer=cast.officer, event=linked)
    counted.refresh_from_db()
    assert counted.unaccepted_harm == ""


class TestALinkAcrossSites:
    @pytest.fixture
    def pair(self, cast, units, file):
        everywhere = Grant.objects.create(user=cast.nurse, role=Role.OFFICER)
        pair = linked_pair(cast.nurse, file(harm="death"), file(unit=units.larch))
        everywhere.delete()
        return pair

    def test_an_officer_cannot_acknowledge_the_alert_of_an_event_that_she_cannot_see(self, cast, pair):
        counted, linked = pair
        assert not acknowledge_alert(officer=cast.south_officer, event=linked)
        assert unacknowledged_alerts().filter(event=counted).exists()

    def test_a_death_that_is_added_alerts_the_officer_who_can_read_it(self, cast, pair):
        _, linked = pair
        add_to_report(report=linked.report, text="He has since died")
        assert cast.south_officer.notices.get(urgent=True).path == f"/inbox/{linked.pk}/"


def test_an_unread_reply_goes_with_its_report_when_that_is_unlinked(cast, file):
    closed = file(harm="mild")
    update_event(user=cast.officer, event=closed, changes={"status": "closed"})
    linked_pair(cast.officer, file(harm="mild"), closed)
    add_to_report(report=closed.report, text="He has since died")
    link_duplicate(officer=cast.officer, duplicate=closed, original=None)
    assert closed in inbox_of(cast.officer)


def test_a_lower_grade_that_is_waiting_goes_with_its_report_when_that_is_unlinked(cast, file):
    counted, linked = linked_pair(cast.officer, file(harm="mild"), file(harm="severe"))
    grade(cast.manager, counted, "mild")
    link_duplicate(officer=cast.officer, duplicate=linked, original=None)
    assert list(inbox_of(cast.officer)) == [linked]


def test_a_disclosure_is_still_owed_when_its_report_is_linked_to_imported_history(cast, file, pse):
    add_starter_rules(cast.admin)
    pse("import_reports", "id,occurred_on,narrative,harm\nold,2024-01-01,He fell,moderate\n")
    imported = Event.objects.get(reference="old")
    live = file(harm="moderate")
    route_events()
    link_duplicate(officer=cast.officer, duplicate=live, original=imported)
    assert [duty.event for duty in owed_duties(cast.officer)] == [imported]
