"""Which stages of candour are owed to whom, and recording them."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core import mail
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.models import Detail
from pse_reporting.events.models import Event
from pse_reporting.notices import mailing
from pse_reporting.notices.models import Notice
from pse_reporting.reviews.duties.candour import stages_by_patient
from pse_reporting.reviews.duties.chasing import chase_deadlines
from pse_reporting.reviews.duties.deadlines import working_days_after
from pse_reporting.reviews.duties.owed import any_owes_a_duty, owed_stages
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.recording_candour import record_stage
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import CandourStage, DeadlineRule
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.life_cycle import catch_up
from tests.apps.helpers import remove_name
from tests.apps.reviews.candour import told
from tests.apps.reviews.steps import ago, change

ALL_THREE = ["conversation", "letter", "findings"]


@pytest.fixture
def harmed(cast, file):
    """Files an event in which a patient came to moderate harm, and starts its clocks."""
    add_starter_rules(OPERATOR)

    def file_harm(**answers):
        event = file(**{"harm": "moderate", "affected": "patient", **answers})
        catch_up(event)
        return event

    return file_harm


def owed(event):
    return [
        stage.kind for stage in owed_stages(OPERATOR).filter(event=event).order_by("patient_number", "due_on")
    ]


def disclosure(event):
    return event.deadlines.get(rule__kind="disclosure")


def add_person(event, **details):
    person = event.people.create(**details)
    catch_up(event)
    return person


def test_a_harmed_patient_is_owed_three_stages_in_turn(harmed):
    event = harmed()
    conversation, letter, findings = event.candour_stages.all()
    assert owed(event) == ALL_THREE
    assert conversation.due_on == disclosure(event).due_on
    assert letter.due_on == working_days_after(conversation.due_on, 10)
    assert findings.due_on == working_days_after(conversation.due_on, 60)


@pytest.mark.parametrize("answers", [{"harm": "mild"}, {"affected": "staff"}])
def test_nothing_is_owed_without_a_patient_with_moderate_harm(harmed, answers):
    assert owed(harmed(**answers)) == []


def test_each_patient_is_owed_by_their_own_harm(harmed):
    event = harmed()
    frightened = add_person(event, role="patient", psychological_harm="moderate")
    add_person(event, role="patient", physical_harm="mild")
    add_person(event, role="staff", physical_harm="moderate")
    assert owed(event) == ALL_THREE * 2
    assert event.candour_stages.last().person == frightened


def test_the_disclosure_is_met_by_the_last_conversation(cast, harmed):
    event = harmed()
    add_person(event, role="patient", physical_harm="moderate")
    first, second = event.candour_stages.filter(kind="conversation")
    told(cast.manager, first)
    assert disclosure(event).done_on is None
    told(cast.manager, second)
    assert disclosure(event).done_on == today()


def test_a_patient_who_comes_to_light_later_is_owed_it_too(cast, harmed):
    event = harmed(filed_on=ago(60))
    told(cast.manager, event.candour_stages.first())
    add_person(event, role="patient", physical_harm="moderate")
    assert disclosure(event).done_on is None
    assert disclosure(event).due_on == working_days_after(today(), 10)


def test_an_early_conversation_brings_the_letter_forward(cast, harmed):
    event = harmed()
    told(cast.manager, event.candour_stages.first())
    assert event.candour_stages.get(kind="letter").due_on == working_days_after(today(), 10)


def test_a_lower_grade_ends_it_only_once_an_officer_gives_it(cast, harmed):
    event = harmed()
    told(cast.manager, event.candour_stages.first())
    change(cast.manager, event, harm="mild")
    assert owed(event) == ["letter", "findings"]
    change(cast.officer, event, harm="none")
    assert [stage.outcome for stage in event.candour_stages.all()] == ["done"]


def test_an_event_that_arose_in_another_organisation_owes_none(harmed):
    event = harmed()
    Event.objects.update(arose_outside=True)
    catch_up(event)
    assert owed(event) == []


@pytest.mark.parametrize(
    ("record", "wrong"),
    [
        ({"outcome": "done"}, {"done_on", "by_whom", "to_whom"}),
        ({"outcome": "declined"}, {"note"}),
        ({"outcome": "not_needed", "note": "Busy"}, {"outcome"}),
    ],
)
def test_a_manager_must_say_who_told_whom_and_when_or_why_not(cast, harmed, record, wrong):
    event = harmed()
    with pytest.raises(ValidationError) as refusal:
        record_stage(user=cast.manager, stage=event.candour_stages.first(), **record)
    assert set(refusal.value.message_dict) == wrong
    assert owed(event) == ALL_THREE


@pytest.mark.parametrize("days_ago", [-1, 9])
def test_the_day_lies_between_the_event_and_today(cast, harmed, days_ago):
    stage = harmed(occurred_on=ago(3)).candour_stages.first()
    with pytest.raises(ValidationError, match="done_on"):
        told(cast.manager, stage, done_on=ago(days_ago))


def test_attempts_add_up_and_leave_it_owed(cast, harmed):
    stage = harmed().candour_stages.first()
    record_stage(user=cast.manager, stage=stage, outcome="", by_whom="Dr Ito", note="No answer")
    record_stage(user=cast.manager, stage=stage, outcome="", note="Left a message")
    assert stage.is_owed
    assert [line.split(str(today().year))[1] for line in stage.note.splitlines()] == [
        ", by Dr Ito: No answer",
        ": Left a message",
    ]


def test_declining_can_settle_the_later_stages(cast, harmed):
    event = harmed()
    stage = event.candour_stages.first()
    record_stage(user=cast.manager, stage=stage, outcome="declined", note="Asked", also_later_stages=True)
    assert not any_owes_a_duty(OPERATOR, [event])


def test_recording_the_disclosure_records_the_conversation_and_can_be_undone(cast, harmed):
    event = harmed()
    record_deadline(user=cast.manager, deadline=disclosure(event), done_on=today(), note="Told her son")
    assert owed(event) == ["letter", "findings"]
    assert event.candour_stages.first().note == "Told her son"
    record_deadline(user=cast.manager, deadline=disclosure(event), done_on=None, note="")
    assert owed(event) == ALL_THREE


def test_a_conversation_on_a_linked_report_counts_until_it_is_unlinked(cast, harmed):
    original = harmed()
    duplicate = harmed()
    told(cast.manager, duplicate.candour_stages.first())
    link_duplicate(officer=cast.officer, duplicate=duplicate, original=original)
    assert (owed(original), owed(duplicate)) == (["letter", "findings"], [])
    assert [[stage.kind for stage in stages] for stages in stages_by_patient(original)] == [ALL_THREE]
    link_duplicate(officer=cast.officer, duplicate=duplicate, original=None)
    assert (owed(original), owed(duplicate)) == (ALL_THREE, ["letter", "findings"])


def test_redaction_reaches_the_record_and_its_history(cast, harmed, browser):
    event = harmed()
    told(cast.manager, event.candour_stages.first(), to_whom="Wiremu Ngata")
    remove_name(cast.officer, event, "Wiremu Ngata")
    officer = browser(cast.officer)
    assert "Ngata" not in officer.text(f"/events/{event.pk}/candour/") + officer.every_tab(event)


def test_a_warning_names_the_duty_once_before_it_is_due_and_once_after(cast, harmed):
    event = harmed()
    told(cast.manager, event.candour_stages.first())
    due_on = event.candour_stages.get(kind="letter").due_on
    about_it = cast.officer.notices.filter(text__contains="letter").order_by("pk")
    chase_deadlines(due_on - timedelta(days=7))
    assert not about_it.exists()
    for days_after in (-1, 0, 1, 2):
        chase_deadlines(due_on + timedelta(days=days_after))
    assert [notice.text for notice in about_it] == [
        "“Candour: letter” is due soon.",
        "“Candour: letter” is overdue.",
    ]


def test_the_mail_of_a_warning_does_not_name_the_duty(cast, harmed, settings, monkeypatch):
    settings.SMTP_URL = "smtp://localhost"
    monkeypatch.setattr(mailing, "DIGEST_HOUR", 0)
    User.objects.filter(pk=cast.officer.pk).update(email="officer@example.org")
    chase_deadlines(disclosure(harmed()).due_on)
    Notice.objects.update(day=ago(1))
    mailing.send_owed_mail()
    bodies = " ".join(message.body for message in mail.outbox)
    assert cast.officer.notices.filter(text="“Tell the patient or family” is due soon.").exists()
    assert "A duty is due soon." in bodies
    assert "Tell the patient" not in bodies


@pytest.mark.parametrize(("was_done", "still_owed"), [(True, []), (False, ALL_THREE)])
def test_a_stored_disclosure_becomes_the_conversation_and_the_rest_follow_it(
    cast, harmed, was_done, still_owed
):
    event = harmed()
    CandourStage.objects.all().delete()
    done_on = today() if was_done else None
    event.deadlines.filter(rule__kind="disclosure").update(done_on=done_on, note="Her son")
    import_module("pse_reporting.reviews.migrations.0012_disclosures_as_conversations").make_stages(
        apps, None
    )
    change(cast.officer, event, harm="severe")
    conversation = event.candour_stages.get(kind="conversation")
    assert (conversation.done_on, conversation.note) == (done_on, "Her son")
    assert owed(event) == still_owed


def lapses():
    return [detail.text for detail in Detail.objects.filter(entry__verb="duty.lapsed")]


def told_of_a_lapse():
    return {notice.user for notice in Notice.objects.filter(text__contains="no longer owed")}


def test_the_history_says_which_duties_an_officers_grade_has_ended(cast, harmed):
    change(cast.officer, harmed(), harm="none")
    [lapse] = lapses()
    assert "Tell the patient or family" in lapse
    assert "Candour: letter, for patient 1" in lapse
    assert not told_of_a_lapse()


def test_officers_hear_of_a_duty_that_lapses_in_other_hands(cast, harmed):
    event = harmed()
    DeadlineRule.objects.update(active=False)
    catch_up(event)
    assert cast.officer in told_of_a_lapse()
    assert cast.manager not in told_of_a_lapse()


def test_what_a_linked_report_has_met_has_not_lapsed(cast, harmed):
    duplicate = harmed()
    told(cast.manager, duplicate.candour_stages.first())
    link_duplicate(officer=cast.officer, duplicate=duplicate, original=harmed())
    assert lapses() == []
