"""Follow-up questions on terms."""

from collections.abc import Iterable
from importlib.resources import files

from django.core.exceptions import ValidationError
from django.db import transaction

from ontology.tables import read_table
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Question, Term


def questions_for(terms: Iterable[Term]) -> list[Question]:
    """Those of the terms, and of the terms above them."""
    above = [ancestor for term in terms for ancestor in catalogue().ancestors(term)]
    return list(Question.objects.filter(term__in=above, retired=False)) if above else []


@transaction.atomic
def save_question(*, curator: Actor, question: Question) -> None:
    require(curator, Permission.CURATE)
    question.full_clean()
    stored = Question.objects.filter(pk=question.pk, answers__isnull=False).first()
    if stored and (stored.text, stored.term_id) != (question.text, question.term_id):
        raise ValidationError(
            {"text": "People have answered this wording. Retire it and add a new question."}
        )
    question.save()
    audit.record(curator, "question.saved", question)


def add_starter_questions(curator: Actor) -> None:
    data, terms = (files("ontology") / "starter" / "questions.csv").read_bytes(), catalogue()
    for row in read_table(data, dict.fromkeys(["code", "question", "choices"], ()), ["code"]).rows:
        question = Question(
            term=terms.term("Safety target", row["code"]),
            text=row["question"],
            choices=list(row.list("choices")),
        )
        save_question(curator=curator, question=question)
