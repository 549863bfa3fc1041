"""A lesson that was written from a reporter's own event."""

from pse_reporting.events.models import Event
from pse_reporting.matching.search.queries import answer_to
from pse_reporting.privacy.lessons import save_lesson


def lessons_for(event):
    report = Event.objects.get(pk=event.pk).report
    return [shown.lesson for shown in answer_to(report).lessons]


def test_it_comes_first_however_little_it_matches(file, publish):
    event = file("ST13")
    for _ in range(3):
        publish("ST13")
    own = publish("ST19", events=[event])

    first, *others = answer_to(event.report).lessons

    assert first.lesson == own
    assert first.why == "This lesson was written from the event that you reported."
    assert len(others) == 2


def test_it_is_shown_once_when_it_also_matches(file, publish):
    event = file("ST13")
    own = publish("ST13", events=[event])
    assert lessons_for(event) == [own]


def test_it_reaches_a_report_with_nothing_to_match_on(file, publish):
    event = file(narrative="?", unit=None)
    own = publish("ST19", events=[event])
    assert lessons_for(event) == [own]


def test_it_reaches_the_reporters_of_linked_reports(file, publish):
    counted = file("ST13")
    linked = file("ST13")
    of_counted = publish("ST19", events=[counted])
    of_linked = publish("ST19", events=[linked])
    Event.objects.filter(pk=linked.pk).update(duplicate_of=counted)
    assert lessons_for(linked) == [of_counted, of_linked]
    assert lessons_for(counted) == [of_counted, of_linked]


def test_it_reaches_nobody_until_it_is_published(file, publish):
    event = file("ST13")
    publish("ST13", events=[event], published=False)
    assert lessons_for(event) == []


def test_a_named_reporter_is_told_once_when_it_is_published(cast, file, publish, term):
    event = file("ST13", user=cast.nurse)
    lesson = publish("ST13", events=[event], published=False)
    told = cast.nurse.notices.filter(text__contains="lesson")
    assert not told.exists()

    for _ in range(2):
        save_lesson(officer=cast.officer, lesson=lesson, terms=[term("ST13")], events=[event], publish=True)

    assert told.count() == 1
