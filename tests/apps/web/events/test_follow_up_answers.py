"""Answers to follow-up questions, from the form to the list and the export."""

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy.starter_questions import add_starter_questions


def test_follow_up_answers_are_asked_kept_filtered_and_exported(cast, term, browser):
    add_starter_questions(OPERATOR)
    head = term("ST12").questions.get(text__contains="head")
    visitor = browser()
    officer = browser(cast.officer)
    for answer in ("No", "Not known"):
        fields = {"narrative": "Fell", "terms": term("ST13").pk, f"answer-{head.pk}": answer}
        assert f'<option value="{answer}" selected>' in visitor.post("/report/", fields | {"keep": "1"}).text
        visitor.post("/report/", fields)
    assert "1 event<" in officer.text("/events/", question=head.pk, answer="no")
    header, row = officer.text("/events/export/", question=head.pk, answer="no").splitlines()
    assert header.rpartition(",")[2] == str(head)
    assert row.rpartition(",")[2] == "No"
