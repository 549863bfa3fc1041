"""When a set, a group or a question is asked, in words."""

from collections.abc import Iterator

from ontology.questionnaires import Applies, Condition, Operator
from pse_reporting.events.models import Harm, Kind
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.stored_sets import StoredSets

OPERATOR_WORDS = {
    Operator.IS: "is",
    Operator.IS_NOT: "is not",
    Operator.ANSWERED: "is given",
    Operator.UNANSWERED: "is not given",
    Operator.MORE_THAN: "is more than, or after,",
    Operator.AT_LEAST: "is at least, or not before,",
    Operator.LESS_THAN: "is less than, or before,",
    Operator.AT_MOST: "is at most, or not after,",
}


def rule_in_words(rule: Applies, own_key: str, sets: StoredSets, terms: Catalogue) -> str:
    """It is blank for what is always asked."""
    parts = list(_parts(rule, own_key, sets, terms))
    return f"Asked when {', and '.join(parts)}." if parts else ""


def _parts(rule: Applies, own_key: str, sets: StoredSets, terms: Catalogue) -> Iterator[str]:
    if rule.terms:
        labels = [terms.term(*term).label if term in terms.ids else term.code for term in rule.terms]
        yield f"it is about {_any_of(labels)}"
    if rule.kinds:
        yield f"its kind is {_any_of([Kind(kind).label for kind in rule.kinds])}"
    if rule.harms:
        yield f"its harm is {_any_of([Harm(harm).label for harm in rule.harms])}"
    if rule.conditions:
        joiner = " or " if rule.any_condition else " and "
        yield joiner.join(_condition_in_words(condition, own_key, sets) for condition in rule.conditions)


def _any_of(labels: list[str]) -> str:
    return " or ".join(f"“{label}”" for label in labels)


def _condition_in_words(condition: Condition, own_key: str, sets: StoredSets) -> str:
    tested = sets.questions.get((condition.set_key or own_key, condition.link_id))
    words = (
        f"the answer to “{tested.text if tested else condition.link_id}” {OPERATOR_WORDS[condition.operator]}"
    )
    return f"{words} “{condition.value}”" if condition.operator.takes_a_value else words
