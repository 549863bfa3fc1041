"""Which questions an event is asked, its handler's answers, and what must be answered before it is closed."""

from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from ontology.questionnaires import AnswerType, Applies, AskedOf, Choice, Condition, Question, TermCode
from pse_reporting.accounts.models import today
from pse_reporting.audit.editing import EditConflictError, NothingChangedError
from pse_reporting.audit.log import details_of
from pse_reporting.events.models import Kind, Status
from pse_reporting.matching.models import Reading
from pse_reporting.reviews.answers.actions import add_reporters_answers, answer_questions
from pse_reporting.reviews.answers.queries import (
    answers_of,
    asked_of_handler,
    asked_of_reporter,
    situation_of,
)
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.triage.actions import (
    BulkStep,
    link_duplicate,
    set_aside,
    step_for_each,
    update_event,
)
from tests.apps.question_sets import asked, saved_set

FALLS = Applies(terms=(TermCode("Safety target", "ST12"),))
HEAD = Question("head", "A blow to the head?", AnswerType.YES_NO, asked_of=AskedOf.REPORTER)
SCAN = Question(
    "scan", "Scanned?", AnswerType.YES_NO, applies=Applies(conditions=(Condition("head", value="Yes"),))
)
NEEDED = Question("seen", "Seen by a doctor?", AnswerType.YES_NO, required=True)


def handler_is_asked(event, **options):
    return [one.question.link_id for one in asked_of_handler(event, situation_of(event, **options))]


def counted(event):
    return {question.text: values for question, values in answers_of(event).items()}


def answer(user, event, **values):
    answers = {asked(link_id): value for link_id, value in values.items()}
    return answer_questions(user=user, event=event, answers=answers)


def close(user, event):
    update_event(user=user, event=event, changes={"status": Status.CLOSED})


def suggest(event, term, confidence):
    Reading.objects.update_or_create(
        event=event, defaults={"edition": 1, "suggestions": [[term.pk, confidence]]}
    )
    event.refresh_from_db()


@pytest.mark.parametrize(
    ("rule", "fits", "does_not"),
    [
        (Applies(kinds=("near_miss",)), {"kind": "near_miss"}, {"kind": "incident"}),
        (Applies(harms=("mild", "severe")), {"harm": "mild"}, {"harm": "none"}),
        (
            Applies(kinds=("incident",), harms=("mild",)),
            {"kind": "incident", "harm": "mild"},
            {"harm": "mild"},
        ),
    ],
)
def test_a_set_applies_by_kind_and_harm(file, rule, fits, does_not):
    saved_set(HEAD, applies=rule)
    assert handler_is_asked(file(**fits)) == ["head"]
    assert handler_is_asked(file(**does_not)) == []


def test_a_set_applies_to_the_terms_under_its_own(file):
    saved_set(HEAD, applies=FALLS)
    assert handler_is_asked(file("ST13")) == ["head"]
    assert handler_is_asked(file("ST01")) == []


@pytest.mark.parametrize(
    ("tags", "confidence", "expected"), [((), 0.9, ["head"]), ((), 0.3, []), (("ST01",), 0.9, [])]
)
def test_a_probable_suggestion_counts_as_a_term_until_someone_tags(file, term, tags, confidence, expected):
    saved_set(HEAD, applies=FALLS)
    event = file(*tags)
    suggest(event, term("ST13"), confidence)
    assert handler_is_asked(event) == expected


def test_a_set_on_request_is_asked_only_by_its_key_and_never_stops_closing(cast, file):
    saved_set(HEAD)
    saved_set(NEEDED, key="outside", on_request=True)
    event = file()
    assert handler_is_asked(event) == ["head"]
    assert handler_is_asked(event, requested=["outside"]) == ["seen"]
    close(cast.officer, event)
    assert event.status == Status.CLOSED


def test_good_care_is_not_asked_what_every_incident_is(file):
    saved_set(NEEDED)
    event = file()
    event.kind = Kind.GOOD_CARE
    assert handler_is_asked(event) == []


def test_an_answer_brings_up_a_question_and_changing_it_takes_that_answer_away(cast, file):
    saved_set(HEAD, SCAN)
    event = file()
    answer(cast.manager, event, head="yes", scan="no")
    assert handler_is_asked(event) == ["head", "scan"]
    answer(cast.manager, event, head="No")
    assert counted(event) == {HEAD.text: ["No"]}
    assert "Scanned? No → no answer" in details_of(event)[0].text


def test_a_handlers_correction_counts_and_the_report_keeps_what_was_told(cast, file):
    saved_set(HEAD)
    event = file()
    add_reporters_answers(report=event.report, answers={asked("head"): "No"})
    answer(cast.officer, event, head="Yes")
    assert counted(event) == {HEAD.text: ["Yes"]}
    assert [row.value for row in event.report.answers.all()] == ["No"]


def test_a_reporters_late_answer_does_not_replace_a_handlers(cast, file):
    saved_set(HEAD)
    event = file()
    answer(cast.officer, event, head="Yes")
    assert [one.values for one in asked_of_reporter(event.report)] == [[]]
    add_reporters_answers(report=event.report, answers={asked("head"): "No"})
    assert counted(event) == {HEAD.text: ["Yes"]}


def test_a_reporter_cannot_change_an_answer_or_give_a_handlers(file):
    saved_set(HEAD, NEEDED)
    report = file().report
    add_reporters_answers(report=report, answers={asked("head"): "No"})
    with pytest.raises(NothingChangedError):
        add_reporters_answers(report=report, answers={asked("head"): "Yes"})
    with pytest.raises(ValidationError, match="whoever handles"):
        add_reporters_answers(report=report, answers={asked("seen"): "Yes"})


def test_a_reporters_answer_outdates_an_open_page_and_leaves_no_audit_row(cast, file):
    saved_set(HEAD)
    event = file()
    version = event.version
    add_reporters_answers(report=event.report, answers={asked("head"): "Yes"})
    assert not details_of(event).exists()
    with pytest.raises(EditConflictError):
        answer_questions(user=cast.officer, event=event, answers={asked("head"): ""}, version=version)


def test_a_reporters_answer_reopens_an_event_that_was_closed_meanwhile(cast, file):
    saved_set(HEAD)
    event = file()
    close(cast.officer, event)
    add_reporters_answers(report=event.report, answers={asked("head"): "Yes"})
    event.refresh_from_db()
    assert event.is_open


def test_only_someone_who_sees_the_event_answers(cast, file):
    saved_set(HEAD)
    with pytest.raises(PermissionDenied):
        answer(cast.south_officer, file(), head="Yes")


def test_one_bad_answer_stores_none(cast, file):
    saved_set(HEAD, Question("dose", "Dose", AnswerType.NUMBER))
    event = file()
    with pytest.raises(ValidationError, match="with a number"):
        answer(cast.officer, event, head="Yes", dose="5 mg")
    assert counted(event) == {}


@pytest.mark.parametrize(
    "changed",
    [
        replace(NEEDED, text="Seen by a nurse?"),
        replace(NEEDED, type=AnswerType.CHOICE, choices=(Choice("At once"), Choice("Later"))),
    ],
)
def test_a_changed_question_leaves_old_answers_as_they_were(cast, file, changed):
    saved_set(NEEDED)
    old_event = file()
    answer(cast.officer, old_event, seen="Yes")
    assert saved_set(changed).version == 2

    assert [question.as_value() for question in answers_of(old_event)] == [NEEDED]
    assert [one.question.as_value() for one in asked_of_handler(old_event, situation_of(old_event))] == [
        NEEDED
    ]
    assert asked("seen").as_value() == changed
    close(cast.officer, old_event)


def test_a_removed_question_still_shows_its_answer(cast, file):
    saved_set(HEAD, NEEDED)
    event = file()
    answer(cast.officer, event, seen="Yes")
    saved_set(HEAD)
    assert handler_is_asked(event) == ["head", "seen"]
    assert handler_is_asked(file()) == ["head"]


def test_an_event_is_not_closed_until_its_required_questions_are_answered(cast, file):
    saved_set(NEEDED)
    event = file()
    with pytest.raises(ValidationError, match="is closed, answer “Seen by a doctor"):
        close(cast.officer, event)
    answer(cast.officer, event, seen="No")
    close(cast.officer, event)
    assert event.status == Status.CLOSED


def test_closing_many_leaves_out_those_with_a_required_question(cast, file):
    saved_set(NEEDED, applies=FALLS)
    fall = file("ST13")
    other = file("ST01")
    result = step_for_each(user=cast.officer, versions={fall.pk: 0, other.pk: 0}, step=BulkStep.CLOSE)
    assert result.done == [other]
    assert NEEDED.text in result.refused[fall]


def test_a_review_is_not_signed_off_over_a_required_question(cast, file):
    saved_set(NEEDED)
    event = file()
    review = Review.objects.create(
        title="Falls", kind="huddle", lead=cast.manager, findings="It was dark.", started_on=today()
    )
    review.events.add(event)
    with pytest.raises(ValidationError, match=f"Before {event} is closed"):
        sign_off(officer=cast.officer, review=review, version=None, outcome="")
    review.refresh_from_db()
    assert review.signed_off_on is None


def test_setting_aside_and_linking_need_no_answers(cast, file):
    saved_set(NEEDED)
    test_report = file()
    duplicate = file()
    set_aside(officer=cast.officer, event=test_report, reason="A test")
    link_duplicate(officer=cast.officer, duplicate=duplicate, original=file(), confirmed=True)
    assert not test_report.is_open
    assert not duplicate.is_open


def test_a_closed_events_required_answer_can_be_corrected_but_not_withdrawn(cast, file):
    saved_set(NEEDED)
    event = file(harm="none")
    answer(cast.manager, event, seen="Yes")
    close(cast.manager, event)
    answer(cast.manager, event, seen="No")
    with pytest.raises(ValidationError, match="must have an answer"):
        answer(cast.manager, event, seen="")
    assert counted(event) == {"Seen by a doctor?": ["No"]}
