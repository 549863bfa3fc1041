"""Sending an alert or a lesson to units, and collecting their answers."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.accounts.models import Unit, today
from pse_reporting.events.models import Lesson
from pse_reporting.reviews.models import SafetyAlert, UnitRequest
from pse_reporting.reviews.safety_alerts.keeping import close_alert, delete_alert, edit_alert
from pse_reporting.reviews.unit_requests.listing import answers_to
from pse_reporting.reviews.unit_requests.sending import answer_request, chase_requests, send_to_units
from tests.apps.pages import go_ahead, press


def texts_of(user):
    return [notice.text for notice in user.notices.order_by("pk")]


@pytest.fixture
def sent(cast, units, alert):
    send_to_units(
        officer=cast.officer, subject=alert, units=[units.alder], due_on=today(), instruction="Check"
    )
    return UnitRequest.objects.get()


def test_an_alert_goes_to_the_officers_own_units_and_their_answers_come_back(cast, units, alert, browser):
    officer = browser(cast.officer)
    answers = {"every_unit": "on", "due_on": today(), "instruction": "Check each bed"}
    page = officer.post(f"/safety-alerts/{alert.pk}/send/", answers, follow=True).text
    assert "no manager to tell, so record their answers yourself: Birch." in page
    assert {request.unit for request in UnitRequest.objects.all()} == {units.alder, units.birch}

    manager = browser(cast.manager)
    assert "Waiting for your answer" in manager.text("/today/")
    notice = cast.manager.notices.get()
    assert notice.urgent
    form = manager.get(notice.path)
    assert "Check each bed" in form.text
    assert "Say why" in press(manager, "Save the answer", form, answer="not_relevant").text
    press(manager, "Save the answer", manager.get(notice.path), answer="done", note="Two were loose")
    assert "Waiting for your answer" not in manager.text("/today/")

    page = officer.text(f"/safety-alerts/{alert.pk}/")
    assert "1 of 2 finished" in page
    assert "Two were loose" in page
    assert "1 of 1 finished" in manager.text(f"/safety-alerts/{alert.pk}/")
    assert "Two were loose" not in browser(cast.south_officer).text(f"/safety-alerts/{alert.pk}/")


def test_nobody_sends_to_or_answers_for_a_unit_that_is_not_theirs(cast, units, alert, sent):
    with pytest.raises(PermissionDenied):
        send_to_units(officer=cast.officer, subject=alert, units=[units.larch], due_on=today())
    with pytest.raises(PermissionDenied):
        answer_request(user=cast.south_officer, request=sent, answer="done", note="")


def test_sending_again_moves_the_day_only_for_a_unit_that_has_not_finished(cast, units, alert, sent):
    later = today() + timedelta(days=7)
    answer_request(user=cast.manager, request=sent, answer="under_way", note="")
    with pytest.raises(ValidationError, match="One unit has it already, with another due day"):
        send_to_units(officer=cast.officer, subject=alert, units=[units.alder], due_on=later)
    send_to_units(officer=cast.officer, subject=alert, units=[units.alder], due_on=later, confirmed=True)
    sent.refresh_from_db()
    assert (sent.due_on, sent.instruction, sent.answer) == (later, "Check", "under_way")

    answer_request(user=cast.manager, request=sent, answer="done", note="")
    assert texts_of(cast.officer) == ["Every unit has answered a safety alert that you sent."]
    with pytest.raises(ValidationError, match="has it already"):
        send_to_units(officer=cast.officer, subject=alert, units=[units.alder], due_on=later)


def test_a_new_instruction_asks_again_and_the_earlier_answer_is_kept(cast, units, alert, sent, browser):
    answer_request(user=cast.manager, request=sent, answer="done", note="All checked")
    corrected = {"units": units.alder.pk, "due_on": today(), "instruction": "Cap them too"}
    go_ahead(browser(cast.officer), f"/safety-alerts/{alert.pk}/send/", corrected)
    assert texts_of(cast.manager)[-1].startswith("The instruction or the due day has changed")
    assert not UnitRequest.objects.get().answer
    answer_request(user=cast.officer, request=sent, answer="done", note="Capped")
    assert "Done. All checked" in browser(cast.manager).text(f"/safety-alerts/answers/{sent.pk}/")


def test_units_that_are_added_later_are_asked_the_same(cast, alert, sent, browser):
    officer = browser(cast.officer)
    press(officer, "Send it", officer.get(f"/safety-alerts/{alert.pk}/send/"), every_unit="on")
    asked = UnitRequest.objects.values_list("instruction", "due_on", "times_sent")
    assert list(asked) == [("Check", today(), 1)] * 2


def test_an_answer_is_not_taken_for_an_instruction_that_was_never_read(cast, units, alert, sent, browser):
    manager = browser(cast.manager)
    stale = manager.get(f"/safety-alerts/answers/{sent.pk}/")
    send_to_units(
        officer=cast.officer, subject=alert, units=[units.alder], due_on=today(), instruction="Remove them"
    )
    again = press(manager, "Save the answer", stale, answer="done")
    assert "Remove them" in again.text
    assert not UnitRequest.objects.get().answer
    press(manager, "Save the answer", again)
    assert UnitRequest.objects.get().answer == "done"


def test_names_may_be_typed_with_commas(cast, alert):
    alert.names = ["Medirail, Sidesafe;V200", "1,000 ml bag"]
    edit_alert(officer=cast.officer, alert=alert, terms=[])
    assert SafetyAlert.objects.get().names == ["Medirail", "Sidesafe", "V200", "1,000 ml bag"]


def test_an_officer_cannot_undo_what_another_site_is_working_on(cast, alert, sent):
    for step in (close_alert, delete_alert):
        with pytest.raises(ValidationError, match="do not oversee"):
            step(officer=cast.south_officer, alert=alert, confirmed=True)
    with pytest.raises(ValidationError, match="do not oversee"):
        edit_alert(officer=cast.south_officer, alert=alert, terms=[])


def test_a_closed_unit_is_not_waited_for(cast, alert, sent):
    Unit.objects.filter(pk=sent.unit_id).update(is_open=False)
    assert answers_to(cast.officer, alert).next_due_on is None
    close_alert(officer=cast.officer, alert=alert, confirmed=False)


def test_a_late_unit_is_chased_once_and_never_after_the_alert_is_closed(cast, alert, sent, browser):
    tomorrow = today() + timedelta(days=1)
    for day in (today(), tomorrow, tomorrow):
        chase_requests(day)
    assert texts_of(cast.manager)[1:] == ["Your unit's answer to a safety alert is overdue."]
    assert texts_of(cast.officer) == ["Answers to a safety alert are overdue."]

    go_ahead(browser(cast.officer), f"/safety-alerts/{alert.pk}/step/", {"step": "close"})
    cast.manager.notices.all().delete()
    chase_requests(tomorrow)
    assert not texts_of(cast.manager)
    with pytest.raises(ValidationError, match="closed"):
        answer_request(user=cast.manager, request=sent, answer="done", note="")


def test_a_stale_answer_does_not_replace_another(cast, sent, browser):
    officer = browser(cast.officer)
    stale = officer.get(f"/safety-alerts/answers/{sent.pk}/")
    answer_request(user=cast.manager, request=sent, answer="under_way", note="Half done")
    assert "Someone else changed this" in press(officer, "Save the answer", stale, answer="done").text
    assert UnitRequest.objects.get().note == "Half done"


@pytest.mark.parametrize("whole_alert", [True, False])
def test_what_was_sent_by_mistake_is_taken_back_with_its_notice(cast, alert, sent, browser, whole_alert):
    officer = browser(cast.officer)
    if whole_alert:
        go_ahead(officer, f"/safety-alerts/{alert.pk}/step/", {"step": "delete"})
    else:
        officer.post(f"/safety-alerts/answers/{sent.pk}/withdraw/")
    assert not (UnitRequest.objects.exists() or texts_of(cast.manager))
    assert SafetyAlert.objects.exists() != whole_alert


def test_a_lesson_shows_who_has_confirmed_it_and_is_not_owed_as_a_draft(cast, units, publish, browser):
    lesson = publish("ST13")
    officer = browser(cast.officer)
    officer.post(f"/lessons/{lesson.pk}/send/", {"units": units.alder.pk, "due_on": today()})
    manager = browser(cast.manager)
    address = cast.manager.notices.get().path

    Lesson.objects.update(published_on=None)
    assert manager.get(address).status_code == 404
    assert "Low beds" not in manager.text("/today/")
    Lesson.objects.update(published_on=today())
    press(manager, "Save the answer", manager.get(address), answer="done")
    page = officer.text(f"/lessons/{lesson.pk}/")
    assert "Confirmed" in page
    assert "Manager Person" in page
    assert "Manager Person" not in browser(cast.nurse).text(f"/lessons/{lesson.pk}/")
