"""The questions that ship with the starter taxonomy, and offering its handlers' sets after an upgrade.

Each joins its term's own set, so that the term heads its column in a file.
"""

from collections.abc import Collection
from dataclasses import dataclass
from importlib.resources import files

from django.db import transaction

import ontology
from ontology.questionnaires import AskedOf
from ontology.tables import Row, read_table
from ontology.taxonomy_csv import SAFETY_TARGET
from pse_reporting.accounts.models import Installation, Role, User
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.follow_up_questions import save_question
from pse_reporting.taxonomy.models import Question, StarterItem, Term
from pse_reporting.taxonomy.starter_updates import is_still, settle, settled
from pse_reporting.taxonomy.stored_sets import lock_sets

_COLUMNS = dict.fromkeys(("code", "question", "type", "choices", "asked of", "prefill"), ())


@dataclass(frozen=True)
class OfferedSet:
    """The starter's questions for the handler of an event with this term, in their words."""

    term: Term
    questions: list[str]


@transaction.atomic
def add_starter_questions(curator: Actor) -> None:
    """For an installation that has just been given the starter taxonomy."""
    terms = catalogue()
    for row in _rows():
        save_question(curator=curator, question=_as_question(row, terms.term(SAFETY_TARGET, row["code"])))
    _offer_none_again()


def offered_starter_sets() -> list[OfferedSet]:
    """Only a term that is still the starter's is offered any."""
    settled_codes = settled(StarterItem.Kind.QUESTIONS)
    terms = catalogue()
    own_terms = terms.graph[SAFETY_TARGET].terms if SAFETY_TARGET in terms.graph else {}
    offered = []
    for code, questions in _handlers_questions().items():
        if code in settled_codes or code not in own_terms:
            continue
        if is_still(ontology.starter_taxonomy()[SAFETY_TARGET].terms[code], own_terms[code]):
            offered.append(OfferedSet(terms.term(SAFETY_TARGET, code), questions))
    return offered


def tell_curators_of_starter_sets() -> None:
    offered = offered_starter_sets()
    if offered:
        notify(
            User.objects.with_role(Role.ADMINISTRATOR),
            f"starter sets {offered[-1].term.code}",
            "The upgrade has brought short sets of questions for handlers. Please choose which to add.",
            Link(Page.RELEASES),
        )


@transaction.atomic
def take_starter_sets(*, curator: Actor, codes: Collection[str]) -> int:
    """Add the offered sets of the terms with these codes, and decline the rest. Returns how many it added."""
    require(curator, Permission.CURATE)
    lock_sets()
    offered = offered_starter_sets()
    if not offered:
        raise NothingChangedError("No starter sets are waiting. Someone may have chosen already.")
    taken = {each.term.code: each.term for each in offered if each.term.code in codes}
    for row in _rows():
        if row["code"] in taken:
            _merge(curator, _as_question(row, taken[row["code"]]))
    _offer_none_again()
    audit.record(curator, "starter_sets.chosen", Installation.current())
    return len(taken)


def _merge(curator: Actor, shipped: Question) -> None:
    """A reporter's question that the hospital has retired or reworded does not come back."""
    own = Question.objects.filter(term=shipped.term, text=shipped.text, replaced=False).first()
    if own is None and shipped.asked_of == AskedOf.HANDLER:
        save_question(curator=curator, question=shipped)
    elif own and shipped.prefill and not own.prefill and not own.retired:
        own.prefill = shipped.prefill
        save_question(curator=curator, question=own)


def _offer_none_again() -> None:
    settle(StarterItem.Kind.QUESTIONS, _handlers_questions())


def _handlers_questions() -> dict[str, list[str]]:
    """By the code of their term."""
    questions: dict[str, list[str]] = {}
    for row in _rows():
        if row["asked of"] == AskedOf.HANDLER:
            questions.setdefault(row["code"], []).append(row["question"])
    return questions


def _rows() -> list[Row]:
    data = (files("ontology") / "starter" / "questions.csv").read_bytes()
    return list(read_table(data, _COLUMNS, ["code"]).rows)


def _as_question(row: Row, term: Term) -> Question:
    return Question(
        term=term,
        text=row["question"],
        type=row["type"],
        choices=list(row.list("choices")),
        asked_of=row["asked of"],
        prefill=row["prefill"],
    )
