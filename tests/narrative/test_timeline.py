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
