"""Answers in exports, and in the import of those."""

import csv
import io
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from ontology.questionnaires import AnswerType, AskedOf, Choice, Question
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Answer, Event
from pse_reporting.exchange.exports.actions import write_reports_for_excel
from pse_reporting.reviews.answers.actions import add_reporters_answers, answer_questions
from tests.apps.question_sets import asked, follow_up, saved_set

SEEN = Question("seen", "Seen?", AnswerType.YES_NO, asked_of=AskedOf.REPORTER)
WHERE = Question("where", "Where?", asked_of=AskedOf.REPORTER)
WHO = Question("who", "Who came?", asked_of=AskedOf.REPORTER)
AIDS = Question("aids", "Aids?", AnswerType.SEVERAL_CHOICES, (Choice("Frame; wheeled"), Choice("Stick")))
CHANGE = Question("change", "Change?", AnswerType.NUMBER)
DAY = Question("day", "Assessed on?", AnswerType.DATE)
SCORE = Question("score", "Score?")
QUESTIONS = (SEEN, WHERE, WHO, AIDS, CHANGE, DAY)


@pytest.fixture
def answered(file, cast):
    """Two events, with answers of every type from both people, and one question in two wordings."""
    saved_set(*QUESTIONS, SCORE)
    first = file("ST12")
    add_reporters_answers(report=first.report, answers={asked("seen"): "Yes", asked("where"): "=Bay 2"})
    first.refresh_from_db()
    texts = {"seen": "No", "who": "A porter", "aids": ["Frame; wheeled", "Stick"], "change": "-0.5"}
    texts |= {"day": "2025-03-04", "score": "High"}
    answer_questions(user=cast.officer, event=first, answers={asked(name): texts[name] for name in texts})
    saved_set(*QUESTIONS, replace(SCORE, type=AnswerType.NUMBER))
    second = file("ST12")
    answer_questions(user=cast.officer, event=second, answers={asked("score"): "0", asked("aids"): ["Stick"]})
    return [first, second]


def stored_answers():
    rows = Answer.objects.select_related("event")
    return sorted(
        (row.event.reference, row.question_id, row.value, not row.report_id, row.overruled) for row in rows
    )


def forget_the_events():
    Answer.objects.all().delete()
    for event in Event.objects.all():
        Event.objects.filter(pk=event.pk).update(reference=f"old-{event.pk}")


def test_a_questions_column_has_the_answer_that_counts(answered, pse):
    first, second = csv.DictReader(io.StringIO(pse("export_reports")))
    assert first["Our questions: Seen?"] == "No"
    assert first["Our questions: Seen? (as reported)"] == "Yes"
    assert first["Our questions: Score? (version 1)"] == "High"
    assert (second["Our questions: Score?"], second["Our questions: Aids?"]) == ("0", "Stick")
    assert "Our questions: Where? (as reported)" not in first


def test_every_answer_comes_back_from_csv(answered, pse):
    before = stored_answers()
    exported = pse("export_reports")
    forget_the_events()
    pse("import_reports", exported)
    assert stored_answers() == before


def test_every_answer_comes_back_from_excel(answered, tmp_path):
    before = stored_answers()
    path = tmp_path / "events.xlsx"
    with path.open("wb") as out:
        write_reports_for_excel(out, OPERATOR, Event.objects.all(), "All events")
    forget_the_events()
    call_command("import_reports", str(path), stderr=io.StringIO())
    assert stored_answers() == before


def test_a_file_from_before_a_change_of_type_gives_its_answer_to_the_earlier_wording(answered, pse):
    pse("import_reports", "id,narrative,Our questions: Score?\nP1,Fell,Low\n")
    answer = Answer.objects.get(event__reference="P1")
    assert (answer.value, answer.question.replaced) == ("Low", True)


def test_an_answer_of_the_wrong_type_is_refused_by_its_row_and_column(pse):
    saved_set(CHANGE)
    with pytest.raises(CommandError, match=r"(?i)row 2.*Change\?.*a number"):
        pse("import_reports", "id,narrative,Our questions: Change?\nP1,Fell,lots\n")
    assert not Event.objects.exists()


def test_a_terms_column_still_takes_another_systems_words(term, pse):
    seen = follow_up(term("ST12"), "Seen?", ["Yes", "No"])
    pse("import_reports", "id,narrative,Patient falls: Seen?\nP1,Fell,Partly\nP2,Fell,no\n")
    assert [(answer.value, bool(answer.report)) for answer in seen.answers.all()] == [
        ("Partly", True),
        ("No", True),
    ]
