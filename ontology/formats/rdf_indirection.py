"""Restating what RDF says by way of other nodes: SKOS-XL labels, and parents in an OWL intersection."""

from collections import defaultdict
from collections.abc import Iterator

from ontology.formats.parsed import OWL, RDF, RDFS, SKOS
from ontology.formats.rdf_facts import Fact, Subjects, is_blank, values

_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_SUBCLASS_OF = f"{RDFS}subClassOf"
_EQUIVALENT_CLASS = f"{OWL}equivalentClass"
_INTERSECTION_OF = f"{OWL}intersectionOf"
# Each predicate that can point to a node which holds a text, with the one that gives the text itself.
_TEXT_PREDICATES = {
    f"{_SKOS_XL}prefLabel": f"{SKOS}prefLabel",
    f"{_SKOS_XL}altLabel": f"{SKOS}altLabel",
    f"{SKOS}definition": f"{SKOS}definition",
}
_HOLDS_TEXT = (f"{_SKOS_XL}literalForm", f"{RDF}value")


def stated_directly(subjects: Subjects) -> Subjects:
    """Take a file's facts, and return those of its named subjects, with texts and parents as plain facts."""
    definitions = _unnamed_equivalents(subjects)
    direct = {}
    for address, facts in subjects.items():
        if is_blank(address):
            continue
        expressions = [address, *definitions[address], *filter(is_blank, values(facts, _SUBCLASS_OF))]
        parents = _intersected_classes(expressions, subjects)
        direct[address] = [
            *_with_texts_in_place(facts, subjects),
            *(Fact(_SUBCLASS_OF, parent, is_link=True) for parent in parents),
        ]
    return direct


def _with_texts_in_place(facts: list[Fact], subjects: Subjects) -> Iterator[Fact]:
    for fact in facts:
        if fact.predicate in _TEXT_PREDICATES:
            for text in _texts_of(fact, subjects):
                yield Fact(_TEXT_PREDICATES[fact.predicate], text.value, text.language)
        elif not (fact.is_link and is_blank(fact.value)):
            yield fact


def _texts_of(fact: Fact, subjects: Subjects) -> list[Fact]:
    if not fact.is_link:
        return [fact]
    return [held for held in subjects.get(fact.value, ()) if held.predicate in _HOLDS_TEXT]


def _unnamed_equivalents(subjects: Subjects) -> defaultdict[str, list[str]]:
    """The expressions that define each class. An equivalence may be written either way round."""
    equivalents = defaultdict(list)
    for address, facts in subjects.items():
        for other in values(facts, _EQUIVALENT_CLASS):
            if is_blank(other):
                equivalents[address].append(other)
            if is_blank(address):
                equivalents[other].append(address)
    return equivalents


def _intersected_classes(expressions: list[str], subjects: Subjects) -> list[str]:
    """The named members of these intersections, and of any inside them. A restriction names no parent."""
    waiting = []
    for expression in expressions:
        waiting += values(subjects.get(expression, []), _INTERSECTION_OF)

    classes = []
    seen_cells = set()  # A damaged list could lead back to itself.
    while waiting:
        cell = waiting.pop()
        if cell in seen_cells:
            continue
        seen_cells.add(cell)
        facts = subjects.get(cell, [])
        waiting += values(facts, f"{RDF}rest")
        for member in values(facts, f"{RDF}first"):
            if is_blank(member):
                waiting += values(subjects.get(member, []), _INTERSECTION_OF)
            else:
                classes.append(member)
    return classes
