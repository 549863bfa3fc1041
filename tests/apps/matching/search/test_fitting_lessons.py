"""A receipt shows a lesson only when it fits."""

import pytest

from pse_reporting.events.models import Lesson
from pse_reporting.matching.search.lesson_matching import answer_to
from pse_reporting.privacy.lessons import save_lesson
from pse_reporting.taxonomy.models import Term

LESSONS = {
    "Pump keypads": "Sticking keys doubled a digit, so that pumps were programmed at ten times the rate.",
    "Keep pumps plugged in": "Pumps left off charge ran out of power and stopped during transfers.",
}


@pytest.fixture
def pumps(cast):
    term = Term.objects.get(label="Infusion pumps")
    for title, what_happened in LESSONS.items():
        lesson = Lesson(title=title, what_happened=what_happened, what_helped="A daily check.")
        save_lesson(officer=cast.officer, lesson=lesson, terms=[term], events=(), publish=True, approved=[])
    return term.code


def test_a_flat_battery_gets_no_lesson_about_keypads(with_model, pumps, file):
    event = file(pumps, narrative="The battery went flat on the way to CT and the infusion cut out.")
    assert [shown.lesson.title for shown in answer_to(event.report).lessons] == ["Keep pumps plugged in"]


def test_a_report_of_a_few_words_gets_the_lessons_of_its_tag(with_model, pumps, file):
    event = file(pumps, narrative="Happened again today")
    assert {shown.lesson.title for shown in answer_to(event.report).lessons} == set(LESSONS)


def test_missed_insulin_gets_no_lesson_about_the_wrong_insulin(with_model, cast, publish, file):
    mixed_up = Term.objects.get(label="Look-alike or sound-alike medicines")
    omitted = Term.objects.get(label="Omitted or delayed dose")
    lesson = publish("ST19", mixed_up.code, title="Telling apart insulins with similar names")
    lesson.what_happened = "Insulins with nearly the same name were confused. One patient had a low sugar."
    save_lesson(
        officer=cast.officer,
        lesson=lesson,
        terms=list(lesson.terms.all()),
        events=(),
        publish=True,
        approved=[],
    )
    narrative = "Came up from ED, night Lantus not charted or handed over, missed. Sugar 28, ketones 3.1."
    assert answer_to(file("ST19", omitted.code, narrative=narrative).report).lessons == []


def test_general_advice_is_for_the_failure_and_not_for_any_use_of_the_medicine(file, term):
    advice = answer_to(file("ST23", "ST08").report).advice
    assert [advised for advised, _ in advice] == [term("ST08")]
