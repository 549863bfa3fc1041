"""The follow-up questions that the report form asks when a term is chosen."""

from collections.abc import Iterable
from importlib.resources import files

from django.core.exceptions import ValidationError
from django.db import transaction

from ontology.tables import read_table
from ontology.text import fold
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Question, Term


def questions_for(terms: Iterable[Term]) -> list[Question]:
    """Those of the terms, of the terms above them, and of the terms that were merged into any of these."""
    known = catalogue()
    asking_terms = known.covering_with_merged(terms)

    # Two terms that were merged may have asked the same thing.
    by_wording: dict[tuple[Term, str], Question] = {}
    for question in Question.objects.filter(term__in=asking_terms, retired=False):
        by_wording.setdefault((known.current(question.term_id), fold(question.text)), question)
    return list(by_wording.values())


@transaction.atomic
def save_question(*, curator: Actor, question: Question) -> None:
    require(curator, Permission.CURATE)
    question.full_clean()
    if _changes_what_was_answered(question):
        raise ValidationError(
            {"text": "People have answered this wording. Retire it and add a new question."}
        )
    question.save()
    audit.record(curator, "question.saved", question)


def _changes_what_was_answered(question: Question) -> bool:
    answered = Question.objects.filter(pk=question.pk, answers__isnull=False).first()
    if answered is None:
        return False
    return answered.text != question.text or answered.term_id != question.term_id


def add_starter_questions(curator: Actor) -> None:
    data = (files("ontology") / "starter" / "questions.csv").read_bytes()
    table = read_table(data, {"code": (), "question": (), "choices": ()}, ["code"])
    terms = catalogue()
    for row in table.rows:
        question = Question(
            term=terms.term("Safety target", row["code"]),
            text=row["question"],
            choices=list(row.list("choices")),
        )
        save_question(curator=curator, question=question)
