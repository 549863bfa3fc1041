"""The file of shared lessons: what may leave in it, and what is refused when it arrives."""

import io
import json
import re
from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from ontology.tables import TableError
from pse_reporting.accounts.models import Division, today
from pse_reporting.events.models import Event, Lesson
from pse_reporting.exchange.shared_lessons import reading
from pse_reporting.matching.models import Library, OutsideCase
from pse_reporting.reviews.corrective_actions.effects import outcome_of
from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned
from tests.apps.libraries.loading import LESSON, lessons_file, load
from tests.apps.pages import press
from tests.apps.taxonomy.changes import relabel

ACTION = LESSON["actions"][0]


def exported(*arguments):
    output = io.StringIO()
    call_command("export_lessons", *arguments, stdout=output, stderr=io.StringIO())
    return output.getvalue()


def first_lesson(*arguments):
    return json.loads(exported(*arguments))["lessons"][0]


def test_a_lesson_takes_its_actions_and_their_effect_to_another_library(cast, term, file, publish):
    done_on = today() - timedelta(days=200)
    for days_ago in range(10, 900, 30):
        day = today() - timedelta(days=days_ago)
        Event.objects.bulk_create(
            Event(reference=f"{days_ago} {number}", occurred_on=day) for number in range(9)
        )
        event = file("ST13", occurred_on=day)
    failed = planned(cast, event, term, done_on=done_on, evidence="Up")
    Action.objects.filter(pk=failed.pk).update(decided_on=done_on)
    failed.review.started_on = done_on
    failed.review.save()
    planned(cast, event, term, title="Alarms", strength=Action.Strength.INTERMEDIATE, dropped=True)
    planned(cast, event, term, title="Low beds", strength=Action.Strength.STRONGER)
    planned(cast, file("ST19"), term, title="Something else")
    publish("ST13", "CA10", events=[event])
    publish("ST19", title="A draft", published=False)

    text = exported("--source", "North Hospital", "--terms-of-use", "Credit us.")
    assert not re.search(r"\d{4}-\d\d|Alder|Person|Text[0-9a-f]|CA10|A draft", text)
    load(text)
    case = OutsideCase.objects.get()
    assert (case.library.source, case.library.terms_of_use) == ("North Hospital", "Credit us.")
    assert case.term_ids == [term("ST13").pk]
    posters, alarms, beds = case.actions_taken
    effect = outcome_of(Action.objects.get(pk=failed.pk), cast.officer).effect
    assert (posters.strength, posters.verdict) == ("weaker", "no_clear_change")
    assert (posters.ratio, posters.low, posters.high) == pytest.approx(
        (effect.ratio, effect.low, effect.high), abs=0.006
    )
    assert [(alarms.title, alarms.state), (beds.title, beds.state)] == [
        ("Alarms", "dropped"),
        ("Low beds", "not_done"),
    ]


@pytest.mark.parametrize(
    ("written", "shared"),
    [
        ("Mrs Okafor fell on 3 March 2026.", "[name] fell on [date]."),
        ("It was on Birch, said nurse person.", "It was on [place], said [name]."),
        (
            "Two patients fell, and 12 patients did not.",
            "[under five: patients] fell, and 12 patients did not.",
        ),
        (
            "One patient died, as did two of our patients.",
            "[under five: patient] died, as did [under five: patients].",
        ),
        (
            "Falls went from 4 to 1. Use two patient identifiers.",
            "Falls went from [under five] to [under five]. Use two patient identifiers.",
        ),
        ("It went from four to 1 a month.", "It went from [under five] to [under five] a month."),
        (
            "It happened twice, with 2 pressure ulcers.",
            "It happened [under five], with [under five: pressure ulcers].",
        ),
        ("Two nurses now check 4 units of insulin.", "Two nurses now check 4 units of insulin."),
        ("Two patients now need dialysis.", "[under five: patients] now need dialysis."),
        ("See PSE-AN32F31E.", "See [reference]."),
        ("The wrong medicine reached Medicine.", "The wrong medicine reached [place]."),
        ("It was on birch, said sister okafor.", "It was on [place], said sister [name]."),
        ("So: he got up for the toilet and slid on the floor.", "So: [words of a report]."),
    ],
)
def test_no_person_unit_date_small_count_or_report_leaves(file, publish, written, shared):
    Division.objects.create(name="Medicine")
    event = file("ST13", narrative="At night he got up for the toilet and slid on the floor by bed 4")
    publish("ST13", events=[event])
    Lesson.objects.update(what_happened=written)
    assert first_lesson()["what_happened"] == shared


def test_the_words_of_an_action_are_checked_too_and_can_be_kept(cast, term, file, publish):
    event = file("ST13")
    planned(cast, event, term, title="Ask Mr Okafor about the zebra rails on Birch")
    publish("ST13", events=[event])
    assert first_lesson()["actions"][0]["title"] == "Ask [name] about the zebra rails on [place]"
    chosen = first_lesson("--keep", "birch", "--replace", "Zebra")
    assert chosen["actions"][0]["title"] == "Ask [name] about the [removed] rails on Birch"
    assert "Action: Ask [name]" in exported("--preview")


def test_a_term_that_is_named_after_a_unit_stays_here(publish):
    publish("ST13", "ST19")
    relabel("ST19", "Handover on Birch")
    assert [each["code"] for each in first_lesson()["terms"]] == ["ST13"]
    assert len(first_lesson("--keep", "birch")["terms"]) == 2


def test_a_starter_term_leaves_whatever_a_division_is_called(term, publish):
    Division.objects.create(name=term("ST19").label)
    publish("ST19")
    assert [each["code"] for each in first_lesson()["terms"]] == ["ST19"]


@pytest.mark.parametrize(("typed", "is_shared"), [("Yes\n", True), ("no\n", False), ("", False)])
def test_at_a_terminal_the_lessons_are_read_before_they_are_written(publish, monkeypatch, typed, is_shared):
    publish("ST13", title="Low beds")
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    written, said = io.StringIO(), io.StringIO()
    with suppress(CommandError):
        call_command("export_lessons", stdout=written, stderr=said)
    assert "Low beds" in said.getvalue()
    assert ("Low beds" in written.getvalue()) == is_shared


def test_a_report_is_not_quoted_even_by_a_lesson_that_is_not_linked_to_it(file, publish):
    told = "The phlebotomist labelled every bottle at the desk before seeing the patient."
    file("ST13", narrative=told)
    publish("ST13")
    Lesson.objects.update(what_happened=told)
    assert first_lesson()["what_happened"] == "[words of a report]."


def test_an_adopted_lesson_is_passed_on_only_by_name(publish):
    publish("ST13")
    adopted = publish("ST19", title="Theirs")
    Lesson.objects.filter(pk=adopted.pk).update(credit="Adapted from Lakeside.")
    assert "Theirs" not in exported()
    assert "Theirs" in exported("--lesson", str(adopted.pk))


def test_a_later_file_brings_its_terms_of_use_but_must_be_from_the_same_source():
    load(lessons_file())
    assert "Do not pass on." in load(lessons_file(terms_of_use="Do not pass on.")).remarks[0]
    with pytest.raises(TableError, match="is from “Hilltop”"):
        load(lessons_file(source="Hilltop"))
    assert Library.objects.get().terms_of_use == "Do not pass on."


def test_a_draft_cannot_be_named(publish):
    draft = publish("ST13", published=False)
    with pytest.raises(CommandError, match="No published lesson"):
        exported("--lesson", str(draft.pk))


def test_the_browser_gives_only_the_file_that_was_previewed(cast, term, file, publish, browser):
    event = file("ST13")
    planned(cast, event, term, title="Posters")
    lesson = publish("ST13", events=[event])
    publish("ST19", title="Insulin")
    officer = browser(cast.officer)
    preview = officer.post("/lessons/share/", {"lessons": lesson.pk, "source": "North"})
    assert "Posters" in preview.text
    Lesson.objects.update(what_helped="Something new.")
    again = press(officer, "I have read it: download", preview)
    assert "not quite what you previewed" in again.text

    download = press(officer, "I have read it: download", again)
    assert "attachment" in download["Content-Disposition"]
    assert [each["what_helped"] for each in download.json()["lessons"]] == ["Something new."]

    elsewhere = browser(cast.south_officer).post("/lessons/share/", {"every_lesson": "on", "source": "South"})
    assert "Something new." in elsewhere.text
    assert "Posters" not in elsewhere.text
    assert "You oversee only some units" in elsewhere.text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (lessons_file()[:-40], "cut short"),
        (lessons_file(version=2), "newer release"),
        (lessons_file(format="other"), "not a file of shared lessons"),
        (lessons_file(lessons=[]), "lessons is empty"),
        (lessons_file(LESSON, LESSON), "more than one lesson has the id"),
        (lessons_file(LESSON, {"id": "8"}), r"lessons\[1\].*required"),
        (lessons_file({**LESSON, "title": ["a"]}), "title is the wrong kind"),
        (lessons_file({**LESSON, "title": "a" * 5_000}), "title is too long"),
        (lessons_file({**LESSON, "title": "a\0"}), "not text"),
        (lessons_file({**LESSON, "title": "\ud800"}), "not text"),
        (lessons_file({**LESSON, "actions": [{**ACTION, "ratio": float("nan")}]}), "a number or a nesting"),
        (lessons_file({**LESSON, "actions": [{**ACTION, "verdict": "fewer"}]}), "do not agree"),
        ('{"lessons": ' + "[" * 100_000, "a number or a nesting"),
    ],
    ids=lambda value: value[:24],
)
def test_a_damaged_file_is_refused_whole(text, said):
    with pytest.raises(TableError, match=said):
        load(text)
    assert not Library.objects.exists()


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "SHARED_LESSONS_BYTES", 100)
    with pytest.raises(TableError, match="at most"):
        load(lessons_file())


def test_its_text_stays_text_and_later_keys_are_passed_over(cast, browser):
    script = "<script>alert(1)</script>"
    lesson = {
        **LESSON,
        "title": script,
        "credit": script,
        "actions": [{**ACTION, "title": script, "cost": 3}],
    }
    load(lessons_file(lesson, source=script).encode("utf-16"))
    manager = browser(cast.manager)
    case = OutsideCase.objects.get()
    for address in ("/libraries/", f"/libraries/{case.library_id}/", f"/libraries/cases/{case.pk}/"):
        page = manager.text(address)
        assert "&lt;script&gt;alert" in page
        assert script not in page
