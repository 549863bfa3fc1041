"""Starter terms by name, and changes to the taxonomy that are each published as a release."""

import ontology
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy import actions
from pse_reporting.taxonomy.models import Axis, Release, Term

FALLS = "ST12"
FALL_FROM_BED = "ST13"
TOILET_FALL = "ST14"
MEDICATION = "ST01"
HIGH_RISK_MEDICINES = "ST18"
INSULIN = "ST19"
ENVIRONMENT = "ST88"


def stored(code):
    return Term.everything.get(code=code)


def add(code, *parents, axis="Safety target"):
    with actions.released_at_once(OPERATOR):
        new = ontology.Term(code, f"Term {code}", parents)
        actions.add_term(curator=OPERATOR, axis=Axis.objects.get(name=axis), term=new)


def retire(code, into=None):
    with actions.released_at_once(OPERATOR):
        actions.retire_term(curator=OPERATOR, term=stored(code), replaced_by=into and stored(into))


def restore(code):
    with actions.released_at_once(OPERATOR):
        actions.restore_term(curator=OPERATOR, term=stored(code))


def move(code, *parents):
    with actions.released_at_once(OPERATOR):
        edited = ontology.Term(code, stored(code).label, parents)
        actions.edit_term(curator=OPERATOR, term=stored(code), edited=edited)


def relabel(code, label):
    with actions.released_at_once(OPERATOR):
        edited = ontology.Term(code, label)
        actions.edit_term(curator=OPERATOR, term=stored(code), edited=edited)


def roll_back_the_last_release():
    actions.roll_back(curator=OPERATOR, release=Release.objects.first())


def split(code, *labels):
    with actions.released_at_once(OPERATOR):
        actions.split_term(curator=OPERATOR, term=stored(code), labels=labels)
