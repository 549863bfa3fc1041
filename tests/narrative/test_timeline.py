from datetime import time

import pytest

from narrative.timeline import timeline
from tests.narrative.ward import FINDER

ONE_NIGHT = "Found sweaty at 02:10. Lantus was given at 7.20pm. The doctor came at 0230 and gave 1000 ml."
SEVERAL_DAYS = (
    "On Monday at 10:00 a catheter was inserted. On Wednesday at 08:00 pt developed fever. "
    "Denies pain. BP 80/40."
)


def test_a_night_runs_past_midnight_whatever_the_order_told():
    assert [(step.clock, step.kind) for step in timeline(ONE_NIGHT, FINDER)] == [
        (time(19, 20), "activity"),
        (time(2, 10), "observation"),
        (time(2, 30), "activity"),
        (None, "activity"),
    ]


def test_a_step_has_the_types_of_its_arguments():
    lantus_was_given = timeline(ONE_NIGHT, FINDER)[0]
    assert lantus_was_given.types == {"drug"}


def test_several_days_keep_the_order_told():
    spans = [step.span for step in timeline(SEVERAL_DAYS, FINDER)]
    assert spans == sorted(spans)


def test_symptoms_denials_and_fragments_are_observations():
    assert [(step.kind, step.assertion) for step in timeline(SEVERAL_DAYS, FINDER)] == [
        ("activity", "affirmed"),
        ("observation", "affirmed"),
        ("observation", "negated"),
        ("observation", "affirmed"),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Procedure: hip replacement", "activity"),
        ("Blood loss: minimal", "observation"),
        ("She had her warfarin.", "activity"),
        ("She had a rash.", "observation"),
    ],
)
def test_a_heading_or_an_object_tells_what_was_done_from_what_was_seen(text, kind):
    (step,) = timeline(text, FINDER)
    assert step.kind == kind


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("She fell at midnight.", time(0)),
        ("She fell at noon.", time(12)),
        ("She fell at 12am.", time(0)),
        ("The 08:00 dose was not given until 11:30.", time(11, 30)),
        ("She fell at 25:99.", None),
    ],
)
def test_a_step_has_the_time_at_which_it_happened(text, clock):
    (step,) = timeline(text, FINDER)
    assert step.clock == clock


@pytest.mark.parametrize("opening", ["Returned to theatre at 13:00", "Nursed 1:1"])
def test_a_colon_between_digits_ends_no_heading(opening):
    text = f"{opening} and went to ICU afterwards but died on Monday evening."
    steps = timeline(text, FINDER)
    assert [step.relation.verb for step in steps][-2:] == ["go", "die"]
    subjects = [text[slice(*step.relation.subject)] for step in steps if step.relation.subject]
    assert not any(subject[0].isdigit() for subject in subjects)


def test_an_opening_time_is_no_part_of_the_subject():
    text = "At 02:10 patient stood up and fell."
    _, fell = timeline(text, FINDER)
    assert text[slice(*fell.relation.subject)] == "patient"


@pytest.mark.parametrize(
    ("text", "subject", "verb"),
    [
        ("She'd fallen at 02:00", "She", "fall"),
        ("He\u2019d taken the tablets", "He", "take"),
        ("I've checked the pump", "I", "check"),
        ("They're waiting", "They", "wait"),
        ("We'll review at 9am", "We", "review"),
        ("THE PT DIDN'T FALL", "THE PT", "fall"),
    ],
)
def test_a_contraction_belongs_to_the_verb(text, subject, verb):
    [step] = timeline(text, FINDER)
    start, end = step.relation.subject
    assert text[start:end] == subject
    assert step.relation.verb == verb


def test_no_step_starts_in_the_middle_of_a_word():
    text = "I rang the nurse who'd given it."
    assert [text[slice(*step.span)] for step in timeline(text, FINDER)] == [
        "I rang the nurse",
        "who'd given it",
    ]


def test_an_abbreviation_can_be_a_verb():
    [step] = timeline("Pt was d/c'd at 14:00", FINDER)
    assert step.kind == "activity"


def test_a_line_of_a_log_may_open_with_its_time_but_a_year_is_none():
    steps = timeline("2019: stroke\n0300: found on floor\n0315 - Dr bleeped", FINDER)
    assert [step.clock for step in steps] == [None, time(3), time(3, 15)]
